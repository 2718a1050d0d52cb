-- One row per request and place in its user's pool, for the models whose scores are stored.
-- An untimed request by popularity gets the most visited places, which are the start of its fallback's order.
-- Reads: _fit.most_visited, _fit.poi_keys, _fit.pool
create macro _fit.stored_scores(requests) as table
    select
        request.query_id,
        poi_keys.poi_id,
        (case request.base
            when 'mati_plus' then pool.mati_plus
            when 'ubcf' then pool.ubcf
            when 'usg' then pool.usg
            else error('The base ' || request.base || ' has no scores.')
        end)::double as score
    from _fit.poi_keys
    inner join (
        _fit.pool
        inner join query_table(requests) as request on pool.user_key = request.user_key
    ) on poi_keys.poi_key = pool.poi_key
    where request.base not in ('popular', 'custom')
    union all
    select request.query_id, most_visited.poi_id, most_visited.visitors
    from _fit.most_visited
    cross join query_table(requests) as request
    where request.by_popularity and request.slab_id is null and request.instant is null;
