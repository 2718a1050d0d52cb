-- One row per user, slab and place: the User-Time-POI cube.
select user_key, slab_id, poi_key, count(*)::integer as checkins
from keyed_log
where slab_id is not null
group by all
order by user_key, slab_id, poi_key;
