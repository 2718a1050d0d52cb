-- One row per visited place: how surprising its present silence would be if it were still going. Time is the share of
-- its region's first visits that have passed, so a growing or thinning log misleads nobody. Its visits fell within
-- `active` of that time, and none in the `silent` part since. People come in groups, so a further visitor on one day
-- counts a third. `silence` is minus the log of the chance of that. A place is over from the day in `over_from`: at
-- once if that chance is under 1 in 10,000 and the silence is long, and two weeks on if it drew a crowd on a single
-- day.
-- Reads: _fit.clock, _fit.params, _fit.poi_keys, _fit.visits
create or replace temp table lifetimes as
with dated as (
    select visits.poi_key, visits.first_date, visits.last_date, _fit.cell_of(latitude, longitude, 3) as region
    from _fit.visits
    inner join _fit.poi_keys on visits.poi_key = poi_keys.poi_key
    where visits.first_date <= (select clock.fence from _fit.clock)
),

calendar as (
    select
        region,
        first_date as day,
        count(*) / sum(count(*)) over (partition by region) as share,
        sum(count(*)) over (partition by region order by first_date)
        / sum(count(*)) over (partition by region) as passed
    from dated
    group by region, first_date
),

spans as (
    select
        poi_key,
        region,
        min(first_date) as first_day,
        max(last_date) as last_day,
        count(*) as visitors,
        (count(*) + 2 * count(distinct first_date)) / 3 as witnesses
    from dated
    group by poi_key, region
),

measured as (
    select
        spans.*,
        ending.passed - opening.passed + opening.share as active,
        1 - ending.passed as silent,
        spans.witnesses * ln(1 + silent / active) as silence
    from spans
    inner join calendar as opening on spans.region = opening.region and spans.first_day = opening.day
    asof inner join calendar as ending on spans.region = ending.region and spans.last_day >= ending.day
)

select
    measured.poi_key,
    measured.silence::float as silence,
    case
        when not params.looks_ahead then null
        when
            measured.silence > ln(10000)
            and clock.last_date - measured.last_day >= if(measured.silent > measured.active, 3, 60)
            then 0
        when measured.first_day = measured.last_day and measured.visitors >= 10 and measured.active < 0.1
            then measured.last_day + 14
    end as over_from
from measured
cross join _fit.clock
cross join _fit.params;
