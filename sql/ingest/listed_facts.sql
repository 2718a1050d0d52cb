-- One row per fact of this load's places files, beside what that source, and any source, last said of it.
-- A job reads its sources again and again, so only what a source has changed is news. A load by hand has the last word.
create or replace temp table load_listed as
with stated as (
    select facts.reading, readings.source, facts.poi_id, facts.fact, facts.value
    from load_facts('load_listings') as facts
    inner join _data.readings on facts.reading = readings.reading
    where facts.value is not null
),

by_source as (
    select source, poi_id, fact, arg_max(value, reading) as value, max(reading) as reading
    from _data.listings
    semi join load_listings using (poi_id)
    where reading is not null
    group by source, poi_id, fact
),

by_any as (
    select poi_id, fact, arg_max(value, reading) as value from by_source group by poi_id, fact
)

select
    stated.*,
    (stated.value is distinct from by_any.value) as differs,
    (stated.value is distinct from by_source.value) or (differs and not $is_repeated) as is_news
from stated
left join by_source using (source, poi_id, fact)
left join by_any using (poi_id, fact);
