-- Changes one row per stored place whose facts have changed.
update pois set
    name = changes.name,
    category = changes.category,
    latitude = changes.latitude,
    longitude = changes.longitude,
    timezone = changes.timezone,
    is_active = changes.is_active,
    is_public = changes.is_public,
    opening_hours = changes.opening_hours,
    other_categories = changes.other_categories
from load_changes as changes
where pois.poi_id = changes.poi_id and changes.is_changed;
