-- Changes one row per stored check-in that comes again with an offset that it lacked.
update checkins set
    utc_offset_minutes = arrivals.utc_offset_minutes,
    local_time = load_local_time(checkins.checked_in_at, pois.timezone, arrivals.utc_offset_minutes, null::varchar)
from load_arrivals as arrivals
inner join pois on arrivals.poi_id = pois.poi_id
where
    not arrivals.is_new and not checkins.is_wall_clock
    and checkins.user_id = arrivals.user_id
    and checkins.poi_id = arrivals.poi_id
    and checkins.checked_in_at = load_utc_instant(arrivals.moment)
    and arrivals.utc_offset_minutes < coalesce(checkins.utc_offset_minutes, 9999);
