-- Adds to one row per place that a places file has named. A missing column or a blank cell changes nothing.
merge into _data.listings as known
using load_listings as listed on known.poi_id = listed.poi_id
when matched then
    update set
        name = coalesce(listed.name, known.name),
        category = coalesce(listed.category, known.category),
        latitude = coalesce(listed.latitude, known.latitude),
        longitude = coalesce(listed.longitude, known.longitude),
        timezone = coalesce(listed.timezone, known.timezone),
        is_active = coalesce(listed.is_active, known.is_active)
when not matched then
    insert (poi_id, name, category, latitude, longitude, timezone, is_active)
    values (
        listed.poi_id, listed.name, listed.category, listed.latitude, listed.longitude, listed.timezone,
        listed.is_active
    );
