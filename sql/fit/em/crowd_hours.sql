-- One row per hour of the week: the crowd's smoothed share of it.
-- Inputs: crowd_hour_rows
create table _fit.crowd_hours as
select week_hour::integer as week_hour, share from crowd_hour_rows order by week_hour;
