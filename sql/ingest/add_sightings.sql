-- Adds one row per check-in that its source has not stated before, or now states with other facts. Reading a source
-- again adds nothing, so it cannot undo a later correction.
insert into _data.sightings by name
with stated as (
    select readings.source, load_stated.* exclude (utc_offset_minutes)
    from load_stated
    inner join _data.readings using (reading)
),

known as (
    select
        source,
        user_id,
        poi_id,
        moment,
        is_wall_clock,
        arg_max(columns(['name', 'category', 'latitude', 'longitude', 'timezone', 'is_active', 'is_public']), reading)
    from _data.sightings
    semi join load_stated using (user_id, poi_id, moment)
    group by source, user_id, poi_id, moment, is_wall_clock
)

select stated.*
from stated
left join known using (source, user_id, poi_id, moment, is_wall_clock)
where
    known.user_id is null
    or load_is_news(stated.name, known.name)
    or load_is_news(stated.category, known.category)
    or load_is_news(stated.latitude, known.latitude)
    or load_is_news(stated.longitude, known.longitude)
    or load_is_news(stated.timezone, known.timezone)
    or load_is_news(stated.is_active, known.is_active)
    or load_is_news(stated.is_public, known.is_public)
order by stated.poi_id;

-- The places to settle: those with news, and those whose row is missing.
create or replace temp table load_named as
select distinct poi_id from _data.sightings where reading >= (select min(load_stated.reading) from load_stated)
union
select poi_id from load_arrivals anti join pois using (poi_id);
