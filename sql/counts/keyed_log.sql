-- One row per check-in of a changed user, with keys for ids, its time in days and its slab.
select
    changed_users.user_key,
    poi_keys.poi_key,
    epoch_us(checkins.checked_in_at) / 86400e6 as at_day,
    checkins.local_time,
    checkins.utc_offset_minutes,
    _fit.slab_at(checkins.local_time, (select layout from _fit.layout)) as slab_id
from checkins
inner join changed_users on checkins.user_id = changed_users.user_id
inner join _fit.poi_keys on checkins.poi_id = poi_keys.poi_id;
