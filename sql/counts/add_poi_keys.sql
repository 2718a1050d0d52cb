-- Gives a key to each place that has none, and keeps its position as the model knows it.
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
