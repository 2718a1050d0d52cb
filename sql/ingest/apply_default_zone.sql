-- Changes one row per check-in whose local time comes from the default zone and is out of date.
update checkins set local_time = timezone($zone::varchar, checked_in_at)
where
    utc_offset_minutes is null and not is_wall_clock
    and poi_id in (select pois.poi_id from pois where pois.timezone is null)
    and local_time is distinct from timezone($zone::varchar, checked_in_at);
