-- One row per visited place: its main category, if it has one.
-- Reads: _fit.offered, _fit.poi_keys, place_totals, pois
create or replace temp table place_categories as
select place_totals.poi_key, _fit.main_category(pois.category) as category, offered.poi_key is not null as is_offered
from place_totals
inner join _fit.poi_keys on place_totals.poi_key = poi_keys.poi_key
inner join pois on poi_keys.poi_id = pois.poi_id
left join _fit.offered on place_totals.poi_key = offered.poi_key
order by place_totals.poi_key;
