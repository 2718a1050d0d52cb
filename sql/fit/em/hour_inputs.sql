-- One row per offered place and hour of the week with a check-in, counted by the half of the hour.
-- A user's k check-ins at a place weigh √k in all.
-- Reads: _fit.offered, _fit.visits, keyed_log
create or replace temp table hour_inputs as
select
    keyed_log.poi_key,
    _fit.week_hour(_fit.day_of(keyed_log.local_time)) as week_hour,
    count(*) filter (minute(keyed_log.local_time) < 30)::integer as early,
    count(*) filter (minute(keyed_log.local_time) >= 30)::integer as late,
    sum(_fit.summable(1 / sqrt(visits.checkins))) as weight
from keyed_log
inner join _fit.visits on keyed_log.user_key = visits.user_key and keyed_log.poi_key = visits.poi_key
semi join _fit.offered on keyed_log.poi_key = offered.poi_key
where keyed_log.slab_id is not null
group by all
order by all;
