-- Sets the local time of each check-in that no source stated, since SQL has added it or moved it.
update checkins set
    local_time = load_local_time(
        checkins.checked_in_at, pois.timezone, checkins.utc_offset_minutes, load_default_zone()
    )
from pois
where
    checkins.poi_id = pois.poi_id
    and (checkins.local_time is null or (pois.timezone is not null and not checkins.is_wall_clock))
    and not exists (
        select 1 from _data.sightings
        where
            sightings.user_id = checkins.user_id and sightings.poi_id = checkins.poi_id
            and sightings.moment = load_moment(sightings.is_wall_clock, checkins.checked_in_at, checkins.local_time)
    );
