-- Changes one staged row per mention of a merged twin. What is said of a twin is not said of the place that was kept.
update load_staged set
    poi_id = merged.poi_id,
    name = null,
    category = null,
    latitude = null,
    longitude = null,
    timezone = null,
    is_active = null,
    is_public = null,
    opening_hours = null, other_categories = null
from _data.merged
where load_staged.poi_id = merged.twin_id;
