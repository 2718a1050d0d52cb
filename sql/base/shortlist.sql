-- One row per changed user and place among their first 20 by mati_plus, with ids: all that a plain query needs.
select changed_users.user_id, poi_keys.poi_id, pool.position, pool.mati_plus as score
from _fit.pool
inner join changed_users on pool.user_key = changed_users.user_key
inner join _fit.poi_keys on pool.poi_key = poi_keys.poi_key
where pool.position <= 20
order by pool.user_key, pool.position;
