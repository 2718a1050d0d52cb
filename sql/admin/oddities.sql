-- One row: the check-ins that have no local time, and those dated far after the rest.
-- Reads: _fit.clock
select
    count(*) - count(local_time) as unzoned,
    count(*) filter (is_stray) as strays,
    min(day) filter (is_stray) as first_stray,
    max(day) filter (is_stray) as last_stray
from (
    select
        local_time,
        make_timestamp(epoch_us(checked_in_at))::date as day,
        day - date '1970-01-01' > (select fence from _fit.clock) as is_stray
    from checkins
);
