-- One row per check-in or given visit, marked if it was given. A loaded check-in that was also given is only hidden.
-- Reads: source_checkins
-- Inputs: given_rows
create temp table split as
select source_checkins.*, false as is_hidden
from source_checkins
anti join given_rows as given
    on
        source_checkins.user_id = given.user_id and source_checkins.poi_id = given.poi_id
        and coalesce(source_checkins.checked_in_at = given.checked_in_at, true)
union all by name
select user_id::varchar as user_id, poi_id::varchar as poi_id, checked_in_at, local_time, true as is_hidden
from given_rows;
