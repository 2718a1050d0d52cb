-- One row per check-in, marked if it comes from $cutoff on, or without that after the first $share of the log.
-- Reads: source_checkins
-- Inputs: $cutoff, $share
create temp table split as
select
    *,
    checked_in_at >= coalesce($cutoff::timestamptz, (select quantile_disc(checked_in_at, $share) from source_checkins))
        as is_hidden
from source_checkins;
