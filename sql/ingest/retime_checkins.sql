-- Changes one row per check-in at a place whose zone has changed, or with $everywhere at any place of load_changes,
-- unless it is right already. Whichever time the source stated stays.
update checkins set local_time = retimed.local_time, checked_in_at = retimed.checked_in_at
from (
    select
        stored.rowid as row_id,
        if(
            stored.is_wall_clock,
            stored.local_time,
            load_local_time(stored.checked_in_at, changes.timezone, stored.utc_offset_minutes, load_default_zone())
        ) as local_time,
        if(stored.is_wall_clock, timezone(coalesce(changes.timezone, 'UTC'), stored.local_time), stored.checked_in_at)
            as checked_in_at
    from checkins as stored
    inner join load_changes as changes on stored.poi_id = changes.poi_id
    where changes.is_rezoned or $everywhere
) as retimed
where
    checkins.rowid = retimed.row_id and retimed.checked_in_at is not null
    and ((checkins.local_time is distinct from retimed.local_time) or checkins.checked_in_at != retimed.checked_in_at);
