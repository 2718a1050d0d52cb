-- Changes one row per check-in at a place whose zone has changed. Whichever time the source stated stays.
update checkins set
    local_time = if(checkins.is_wall_clock, checkins.local_time, timezone(changes.timezone, checkins.checked_in_at)),
    checked_in_at = if(checkins.is_wall_clock, timezone(changes.timezone, checkins.local_time), checkins.checked_in_at)
from load_changes as changes
where checkins.poi_id = changes.poi_id and changes.is_rezoned;
