-- One row per distinct check-in of this load. is_new unless it is already stored.
create or replace temp table load_arrivals as
with distinct_rows as (
    select
        user_id,
        poi_id,
        moment,
        is_wall_clock,
        min(utc_offset_minutes) as utc_offset_minutes,
        min(name) as name,
        min(category) as category,
        min(latitude) as latitude,
        min(longitude) as longitude,
        min(timezone) as timezone,
        min(is_active) as is_active
    from load_staged
    where reason is null
    group by user_id, poi_id, moment, is_wall_clock
),

-- A stored check-in answers to its instant and to its wall clock.
known as (
    select distinct
        checkins.user_id,
        checkins.poi_id,
        kinds.is_wall_clock,
        if(kinds.is_wall_clock, checkins.local_time, load_utc_clock(checkins.checked_in_at)) as moment
    from checkins
    cross join (select distinct is_wall_clock from load_staged where reason is null) as kinds
    where
        checkins.user_id in (select staged.user_id from load_staged as staged)
        and checkins.poi_id in (select named.poi_id from load_named as named)
)

select distinct_rows.*, known.user_id is null as is_new
from distinct_rows
left join known using (user_id, poi_id, moment, is_wall_clock);
