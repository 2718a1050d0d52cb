-- One row per place: an integer key, numbered as user_keys is, and its position as the model knows it.
-- Reads: pois
create table if not exists _fit.poi_keys (
    poi_key integer, poi_id varchar, latitude double, longitude double, position struct(x double, y double, z double)
);

insert into _fit.poi_keys
select
    (select coalesce(max(poi_key), 0) from _fit.poi_keys) + row_number() over (order by pois.poi_id) as poi_key,
    pois.poi_id,
    pois.latitude,
    pois.longitude,
    _fit.position_of(pois.latitude, pois.longitude) as position
from pois
anti join _fit.poi_keys on pois.poi_id = poi_keys.poi_id
order by poi_key;

create index if not exists poi_keys_key on _fit.poi_keys (poi_key);
