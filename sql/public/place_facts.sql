-- Reads: _data.listings, _data.readings, _data.sightings
create or replace view place_facts as
select listings.poi_id, listings.fact, listings.value, listings.source, null::varchar as user_id, readings.run_id
from _data.listings
left join _data.readings on listings.reading = readings.reading and listings.reading > 0
where listings.fact != 'poi_id'
union all
select sighted.poi_id, sighted.fact, sighted.value, sighted.source, sighted.user_id, readings.run_id
from (
    select
        *,
        unnest(['name', 'category', 'position', 'timezone', 'is_active', 'is_public']) as fact,
        unnest([name, category, latitude || ' ' || longitude, timezone, is_active::varchar, is_public::varchar])
            as value
    from _data.sightings
) as sighted
left join _data.readings on sighted.reading = readings.reading and sighted.reading > 0
where sighted.value is not null;

comment on view place_facts is 'One row per statement of a fact about a place, with who or what stated it.';
