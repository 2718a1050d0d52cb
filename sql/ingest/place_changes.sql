-- One row per place that this load names, with its effective zone and how it differs from the stored row.
create or replace temp table load_changes as
with zoned as (
    select
        places.* exclude (timezone),
        coalesce(places.timezone, located.timezone::varchar, places.stored.timezone) as timezone
    from load_places as places
    left join load_located as located on places.latitude = located.latitude and places.longitude = located.longitude
)

select
    * exclude (stored),
    stored is null as is_new,
    stored is not null and timezone is distinct from stored.timezone as is_rezoned,
    stored is not null and (name, category, latitude, longitude, timezone, is_active) is distinct from (
        stored.name, stored.category, stored.latitude, stored.longitude, stored.timezone, stored.is_active
    ) as is_changed
from zoned;
