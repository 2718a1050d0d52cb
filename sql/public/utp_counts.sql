-- Reads: _fit.poi_keys, _fit.user_keys, _fit.utp
create or replace view utp_counts as
select user_keys.user_id, utp.slab_id, poi_keys.poi_id, utp.checkins
from _fit.utp
inner join _fit.user_keys on utp.user_key = user_keys.user_key
inner join _fit.poi_keys on utp.poi_key = poi_keys.poi_key;

comment on view utp_counts is 'One row per user, slab and place with a check-in: the User-Time-POI cube.';
