-- Adds to one row per place and set of facts that check-ins have stated for it. A repeated check-in adds no weight.
merge into _data.sightings as known
using (
    select
        poi_id,
        name,
        category,
        latitude,
        longitude,
        timezone,
        is_active,
        count(*) as checkins,
        count(*) filter (is_new) as new_checkins,
        max(moment)::date as last_day
    from load_arrivals
    where coalesce(name, category, timezone) is not null or latitude is not null or is_active is not null
    group by poi_id, name, category, latitude, longitude, timezone, is_active
) as seen
    on
        known.poi_id = seen.poi_id
        and known.name is not distinct from seen.name
        and known.category is not distinct from seen.category
        and known.latitude is not distinct from seen.latitude
        and known.longitude is not distinct from seen.longitude
        and known.timezone is not distinct from seen.timezone
        and known.is_active is not distinct from seen.is_active
when matched and (seen.new_checkins > 0 or seen.checkins > known.checkins or seen.last_day > known.last_day) then
    update set
        checkins = greatest(known.checkins + seen.new_checkins, seen.checkins),
        last_day = greatest(known.last_day, seen.last_day)
when not matched then
    insert (poi_id, name, category, latitude, longitude, timezone, is_active, checkins, last_day)
    values (
        seen.poi_id, seen.name, seen.category, seen.latitude, seen.longitude, seen.timezone, seen.is_active,
        seen.checkins, seen.last_day
    );
