-- One row per changed user and place among their first 20 by mati_plus, with ids: all that a plain query needs.
with cutoffs as (
    select pool.user_key, changed_users.user_id, max(pool.mati_plus, 20)[-1] as least_score
    from _fit.pool
    inner join changed_users on pool.user_key = changed_users.user_key
    group by pool.user_key, changed_users.user_id
)

select
    cutoffs.user_id,
    poi_keys.poi_id,
    row_number() over (partition by pool.user_key order by pool.mati_plus desc, pool.poi_key)::integer as position,
    pool.mati_plus as score
from _fit.pool
inner join cutoffs on pool.user_key = cutoffs.user_key and pool.mati_plus >= cutoffs.least_score
inner join _fit.poi_keys on pool.poi_key = poi_keys.poi_key
order by pool.user_key, position;
