-- One row: how many check-ins have a local time only through the default zone.
select count(*) as checkins
from checkins
where
    utc_offset_minutes is null and not is_wall_clock
    and poi_id in (select pois.poi_id from pois where pois.timezone is null);
