-- One row per user, slab and place: the User-Time-POI cube.
-- Reads: keyed_log, profiled_users
create table if not exists _fit.utp (user_key integer, slab_id integer, poi_key integer, checkins integer);

delete from _fit.utp where user_key in (select profiled_users.user_key from profiled_users);

insert into _fit.utp by name
select user_key, slab_id, poi_key, count(*)::integer as checkins
from keyed_log
where slab_id is not null
group by all
order by user_key, slab_id, poi_key;
