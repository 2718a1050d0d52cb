-- Adds one row per new check-in. Converting zones is slow, so it is done once per zone and day,
-- and row by row only on the days when clocks change.
insert into checkins by name
with zoned as not materialized (
    select
        arrivals.user_id,
        arrivals.poi_id,
        arrivals.moment,
        arrivals.is_wall_clock,
        arrivals.utc_offset_minutes,
        pois.timezone as place_zone,
        arrivals.moment::date as utc_day,
        coalesce(pois.timezone, if(arrivals.utc_offset_minutes is null, load_default_zone(), null)) as zone
    from load_arrivals as arrivals
    inner join pois on arrivals.poi_id = pois.poi_id
    where arrivals.is_new
),

days as (
    select
        zone,
        utc_day,
        epoch_us(timezone(zone, load_utc_instant(utc_day))) - epoch_us(utc_day) as shift,
        epoch_us(timezone(zone, load_utc_instant(utc_day + 1))) - epoch_us(utc_day + 1) as next_shift
    from (select distinct zone, utc_day from zoned) as used
)

select
    zoned.user_id,
    zoned.poi_id,
    zoned.is_wall_clock,
    zoned.utc_offset_minutes,
    $run_id as run_id,
    -- Until its place has a zone, a wall-clock time stands as UTC.
    case
        when zoned.is_wall_clock and zoned.place_zone is not null then timezone(zoned.place_zone, zoned.moment)
        else load_utc_instant(zoned.moment)
    end as checked_in_at,
    case
        when zoned.is_wall_clock then zoned.moment
        when days.shift = days.next_shift then make_timestamp(epoch_us(zoned.moment) + days.shift)
        else load_local_time(load_utc_instant(zoned.moment), zoned.zone, zoned.utc_offset_minutes, null::varchar)
    end as local_time
from zoned
left join days on zoned.zone = days.zone and zoned.utc_day = days.utc_day
order by zoned.user_id, checked_in_at, zoned.poi_id;
