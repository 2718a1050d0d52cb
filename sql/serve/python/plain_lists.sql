-- One row per plain query in $queries and place among the first n of its user's pool that may still be listed.
-- This is the only shortcut: it gives the start of the list that `answer` would, by a far smaller plan.
-- Reads: _fit.pool, _fit.ranked, _fit.users, _fit.with_offer, checkins, pois
-- Inputs: $queries
with asked as (
    select unnest(from_json($queries, '[{"query_id": "bigint", "user_id": "text", "n": "double"}]'), max_depth := 2)
),

-- A few more than n, since some may have been visited or closed since the fit.
listed as (
    select
        asker.query_id,
        asker.user_id,
        asker.n,
        unnest(
            min({ 'score': -pool.mati_plus, 'poi_id': pool.poi_id }, least(greatest(asker.n, 1), 1e5)::integer + 3),
            max_depth := 2
        )
    from _fit.pool
    inner join
        (select asked.*, users.user_key from _fit.users inner join asked using (user_id)) as asker
        using (user_key)
    group by asker.query_id, asker.user_id, asker.n
),

visited as (
    select checkins.user_id, checkins.poi_id from checkins semi join asked using (user_id)
),

described as (
    select listed.* replace (-listed.score::double as score), pois.* exclude (poi_id)
    from pois
    inner join listed on pois.poi_id = listed.poi_id
    anti join visited on listed.user_id = visited.user_id and listed.poi_id = visited.poi_id
),

-- Closed places go to the end, since a filter on the scan would forgo the index on pois.
options as (
    select *, (not (is_active and is_offered))::integer as tier from _fit.with_offer('described')
)

select
    user_id,
    rank,
    poi_id,
    score,
    'mati_plus' as source,
    name,
    category,
    latitude,
    longitude,
    null::double as distance_km,
    query_id
from _fit.ranked('options')
where tier = 0
order by query_id, rank;
