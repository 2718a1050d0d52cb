-- Adds one row per row of a source, converted, with the first reason to reject it. No reason quotes a value.
insert into load_staged by name
with converted as (
    select
        line,
        flaw,
        clock,
        clock_offset,
        zone_names.zone as timezone,
        load_value(user_id) as user_id,
        load_value(poi_id) as poi_id,
        load_value(friend_id) as friend_id,
        nfc_normalize(load_text(name)) as name,
        load_categories(category) as category,
        load_categories(other_categories) as other_categories,
        load_text(opening_hours) as opening_hours,
        load_number(latitude) as latitude,
        load_number(longitude) as longitude,
        load_offset(utc_offset_minutes) as offset_minutes,
        coalesce(load_flag(is_active), not load_is_closed(closed)) as is_active,
        load_flag(is_public) as is_public,
        load_number(score) as score,
        checked_in_at is not null as has_time,
        not load_is_blank(latitude) and not load_is_blank(longitude) as has_position,
        not load_is_blank(utc_offset_minutes) as has_offset,
        not load_is_blank(clocks.timezone) as has_timezone,
        not load_is_blank(is_active) as has_flag,
        not load_is_blank(is_public) as has_public_flag
    from load_clocks($date_order::varchar) as clocks
    left join load_zone_names as zone_names on lower(load_text(clocks.timezone)) = zone_names.spelling
),

judged as (
    select
        *,
        case
            when flaw is not null then flaw
            when user_id is null and list_contains($required, 'user_id') then 'user_id is missing'
            when poi_id is null and list_contains($required, 'poi_id') then 'poi_id is missing'
            when friend_id is null and list_contains($required, 'friend_id') then 'friend_id is missing'
            when load_is_rounded(user_id) or load_is_rounded(poi_id) or load_is_rounded(friend_id)
                then 'an id was rounded to a floating-point number (save ids as text)'
            when not has_time and list_contains($required, 'checked_in_at') then 'checked_in_at is missing'
            when has_time and (clock is null or abs(clock_offset) > 840) then 'checked_in_at is not a date and time'
            when clock not between timestamp '1980-01-01' and load_utc_clock(now()) + interval 366 day
                then 'checked_in_at is before 1980 or more than a year ahead'
            when has_time and clock_offset is null and $zone::varchar is null
                then 'the time has no zone (pass --timezone UTC, --timezone local or --timezone Area/City)'
            when has_position and (latitude is null or longitude is null) then 'latitude or longitude is not a number'
            when has_position and (abs(latitude) > 90 or abs(longitude) > 180)
                then 'latitude or longitude is out of range, or the two are swapped'
            when has_offset and not coalesce(abs(offset_minutes) <= 840 and offset_minutes % 15 = 0, false)
                then 'utc_offset_minutes is not an offset in minutes, such as -240'
            when has_timezone and timezone is null then 'timezone is not an IANA name, such as Europe/Paris'
            when has_flag and is_active is null then 'is_active is neither true nor false'
            when has_public_flag and is_public is null then 'is_public is neither true nor false'
            when not coalesce(isfinite(score), false) and list_contains($required, 'score')
                then 'score is not a finite number'
        end as reason,
        has_position and (latitude != 0 or longitude != 0) as is_positioned
    from converted
)

select
    $reading as reading,
    line,
    user_id,
    poi_id,
    friend_id,
    name,
    category,
    other_categories,
    opening_hours,
    timezone,
    is_active,
    score,
    reason,
    coalesce(is_public, nullif($public, false)) as is_public,
    case
        when reason is not null then null
        when clock_offset = 0 then clock
        when clock_offset is not null then clock - to_minutes(clock_offset)
        when $zone = 'UTC' then clock
        when $zone = 'local' then clock - to_minutes(coalesce(offset_minutes, 0)::integer)
        else load_utc_clock(timezone(nullif($zone, 'local'), clock))
    end as moment,
    coalesce(clock_offset is null and offset_minutes is null and $zone = 'local', false) as is_wall_clock,
    clock is not null and clock_offset is null as is_zoneless,
    -- Z and +00:00 say how a time was stored, not where it happened. Any other offset is the row's own.
    if(reason is null, coalesce(offset_minutes, nullif(clock_offset, 0)), null) as utc_offset_minutes,
    if(is_positioned, latitude, null) as latitude,
    if(is_positioned, longitude, null) as longitude
from judged;
