-- One row per place of load_named, with its effective zone and how it differs from the stored row.
create or replace temp table load_changes as
with zoned as (
    select
        places.* exclude (timezone),
        coalesce(places.timezone, located.timezone::varchar) as timezone
    from load_places as places
    left join load_located as located on places.latitude = located.latitude and places.longitude = located.longitude
)

select
    * exclude (stored),
    stored.poi_id is null as is_new,
    not is_new and (timezone is distinct from stored.timezone) as is_rezoned,
    not is_new and (
        is_rezoned
        or (name is distinct from stored.name)
        or (category is distinct from stored.category)
        or (latitude is distinct from stored.latitude)
        or (longitude is distinct from stored.longitude)
        or is_active != stored.is_active
        or (is_public is distinct from stored.is_public)
        or (opening_hours is distinct from stored.opening_hours)
        or (other_categories is distinct from stored.other_categories)
    ) as is_changed
from zoned;
