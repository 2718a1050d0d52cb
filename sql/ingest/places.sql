-- One row per place that this load names, with the facts it should now have. timezone is only a stated one.
-- A places file outranks check-ins. Among check-ins the position is the median, and other facts are the latest.
create or replace temp table load_places as
with sightings as (
    select *, count(*) over (partition by poi_id) as versions
    from _data.sightings
    where poi_id in (select named.poi_id from load_named as named)
),

weighted as (
    select *, unnest(range(checkins)) as copy_number from sightings where versions > 1
),

sighted as (
    select poi_id, name, category, latitude, longitude, timezone, is_active
    from sightings
    where versions = 1
    union all
    select
        poi_id,
        arg_max(name, (last_day, checkins, name)) as name,
        arg_max(category, (last_day, checkins, category)) as category,
        median(latitude) as latitude,
        load_median_longitude(longitude) as longitude,
        arg_max(timezone, (last_day, checkins, timezone)) as timezone,
        arg_max(is_active, (last_day, checkins, is_active)) as is_active
    from weighted
    group by poi_id
)

select
    named.poi_id,
    coalesce(listed.name, sighted.name) as name,
    coalesce(listed.category, sighted.category) as category,
    coalesce(listed.latitude, sighted.latitude) as latitude,
    coalesce(listed.longitude, sighted.longitude) as longitude,
    coalesce(listed.timezone, sighted.timezone) as timezone,
    coalesce(listed.is_active, sighted.is_active, true) as is_active,
    pois as stored
from load_named as named
left join _data.listings as listed on named.poi_id = listed.poi_id
left join sighted on named.poi_id = sighted.poi_id
left join pois on named.poi_id = pois.poi_id;
