-- One row per check-in, marked as later if it comes after the first $share of the log, by one cut in time.
-- Reads: source_checkins
-- Inputs: $share
create temp table split as
select
    *,
    checked_in_at >= (select quantile_disc(checked_in_at, $share) from source_checkins) as is_hidden
from source_checkins;
