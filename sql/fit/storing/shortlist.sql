-- One row per user and place among their first 20 by mati_plus, with ids: all that a plain query needs.
-- Reads: _fit.poi_keys, _fit.pool, _fit.user_keys
-- Inputs: scored_users
create table if not exists _fit.shortlist (user_id varchar, poi_id varchar, score float);

delete from _fit.shortlist
where user_id in (select user_keys.user_id from _fit.user_keys semi join scored_users using (user_key));

insert into _fit.shortlist
with cutoffs as (
    select pool.user_key, max(pool.mati_plus, 20)[-1] as least_score
    from _fit.pool
    semi join scored_users on pool.user_key = scored_users.user_key
    group by pool.user_key
)

select user_keys.user_id, poi_keys.poi_id, pool.mati_plus as score
from _fit.pool
inner join cutoffs on pool.user_key = cutoffs.user_key and pool.mati_plus >= cutoffs.least_score
inner join _fit.user_keys on pool.user_key = user_keys.user_key
inner join _fit.poi_keys on pool.poi_key = poi_keys.poi_key
order by pool.user_key, pool.poi_key;
