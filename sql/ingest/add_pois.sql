-- Adds one row per new place.
insert into pois by name
select poi_id, name, category, latitude, longitude, timezone, is_active, is_public, opening_hours, other_categories
from load_changes
where is_new
order by poi_id;
