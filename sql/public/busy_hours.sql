-- Reads: _fit.catalogue, _fit.crowd_hours, _fit.places
create or replace view busy_hours as
with weighed as (
    select
        places.poi_id,
        crowd_hours.week_hour,
        crowd_hours.share * exp(_fit.hour_lift(places.hours, crowd_hours.week_hour)) as weight
    from _fit.places
    semi join _fit.catalogue on places.poi_id = catalogue.poi_id and catalogue.is_offered
    cross join _fit.crowd_hours
)

select
    poi_id,
    (week_hour // 24)::integer as weekday,
    (week_hour % 24)::integer as hour,
    (weight / sum(weight) over (partition by poi_id))::double as share
from weighed;

comment on view busy_hours is
'One row per visited place that is not private, weekday (0 is Monday) and hour: its smoothed share of its visits.';
