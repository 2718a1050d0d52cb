-- One row per request and place in its user's pool, for the models whose scores are stored.
create macro _fit.stored_scores(requests) as table
select
    request.query_id,
    poi_keys.poi_id,
    case
        when request.model = 'mati_plus' then pool.mati_plus
        when request.model in ('usg', 'usgt') then pool.usg
        when request.model in ('ubcf', 'ubcft') then pool.ubcf
    end::double as score
from _fit.pool
inner join query_table(requests) as request on pool.user_key = request.user_key
inner join _fit.poi_keys on pool.poi_key = poi_keys.poi_key
where score > 0;
