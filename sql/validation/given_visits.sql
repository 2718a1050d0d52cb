-- One row per visit of a test source, with its times as checkins would have them. Both are null if it gave none.
-- Reads: pois
-- Inputs: $default_timezone, load_staged
select distinct
    staged.user_id,
    staged.poi_id,
    case
        when staged.is_wall_clock then timezone(coalesce(pois.timezone, $default_timezone, 'UTC'), staged.moment)
        else load_utc_instant(staged.moment)
    end as checked_in_at,
    case
        when staged.is_wall_clock then staged.moment
        else load_local_time(
                load_utc_instant(staged.moment), pois.timezone, staged.utc_offset_minutes, $default_timezone
            )
    end as local_time
from load_staged as staged
left join pois on staged.poi_id = pois.poi_id
where staged.reason is null;
