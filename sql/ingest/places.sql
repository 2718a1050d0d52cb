-- One row per place of load_named, with the facts it should now have. timezone is only a stated one.
-- An edit outranks a places file, and that outranks check-ins. Each check-in counts as it was last stated. Among
-- check-ins the position is the median. Other facts are the commonest of those stated since a new one last appeared.
create or replace temp table load_places as
with seen as not materialized (
    select * from _data.sightings semi join load_named using (poi_id)
),

variants as (
    select *, count(*) over (partition by poi_id) = 1 as is_undisputed
    from (select distinct poi_id, name, category, latitude, longitude, timezone, is_active, is_public from seen)
),

last_stated as (
    select
        poi_id,
        moment,
        arg_max(columns(['name', 'category', 'latitude', 'longitude', 'timezone', 'is_active', 'is_public']), reading)
    from seen
    where poi_id in (select variants.poi_id from variants where not variants.is_undisputed)
    group by poi_id, user_id, moment
),

dated as (
    select
        *,
        min(moment::date) over variant as first_day,
        max(moment::date) over variant as last_day,
        count(*) over variant as checkins
    from last_stated
    window variant as (partition by poi_id, name, category, timezone, is_active, is_public)
),

weighed as (
    select *, last_day >= max(first_day) over (partition by poi_id) as is_current from dated
),

sighted as (
    select * exclude (is_undisputed) from variants where is_undisputed
    union all by name
    select
        poi_id,
        arg_max(name, (is_current, checkins, last_day, name)) as name,
        arg_max(category, (is_current, checkins, last_day, category)) as category,
        median(latitude) as latitude,
        load_median_longitude(longitude) as longitude,
        arg_max(timezone, (is_current, checkins, last_day, timezone)) as timezone,
        arg_max(is_active, (is_current, checkins, last_day, is_active)) as is_active,
        arg_max(is_public, (is_current, checkins, last_day, not is_public)) as is_public
    from weighed
    group by poi_id
),

listed as (
    select poi_id, map(list(fact), list(value)) as facts
    from (
        select poi_id, fact, arg_max_null(value, coalesce(reading, 2147483647)) as value
        from _data.listings
        semi join load_named using (poi_id)
        group by poi_id, fact
    )
    group by poi_id
)

select
    named.poi_id,
    load_listed_or(listed.facts, 'name', sighted.name) as name,
    load_listed_or(listed.facts, 'category', sighted.category) as category,
    if(map_contains(listed.facts, 'position'), split(listed.facts['position'], ' ')[1]::double, sighted.latitude)
        as latitude,
    if(map_contains(listed.facts, 'position'), split(listed.facts['position'], ' ')[2]::double, sighted.longitude)
        as longitude,
    load_listed_or(listed.facts, 'timezone', sighted.timezone) as timezone,
    listed.facts['deleted'] is null
    and coalesce(listed.facts['is_active']::boolean, sighted.is_active, true) as is_active,
    load_listed_or(listed.facts, 'is_public', sighted.is_public::varchar)::boolean as is_public,
    listed.facts['opening_hours'] as opening_hours,
    listed.facts['other_categories'] as other_categories,
    listed.poi_id is not null or sighted.poi_id is not null as is_stated,
    pois as stored
from load_named as named
left join listed on named.poi_id = listed.poi_id
left join sighted on named.poi_id = sighted.poi_id
left join pois on named.poi_id = pois.poi_id;
