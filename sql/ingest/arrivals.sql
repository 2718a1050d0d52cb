-- load_stated: one row per source of this load and distinct check-in.
create or replace temp table load_stated as
select
    reading,
    user_id,
    poi_id,
    moment,
    is_wall_clock,
    min(columns(['utc_offset_minutes', 'name', 'category', 'latitude', 'longitude', 'timezone'])),
    min(columns(['is_active', 'is_public']))
from load_staged
where reason is null
group by reading, user_id, poi_id, moment, is_wall_clock;

-- load_arrivals: one row per distinct check-in of this load. is_new unless it is already stored.
create or replace temp table load_arrivals as
with distinct_rows as (
    select user_id, poi_id, moment, is_wall_clock, min(utc_offset_minutes) as utc_offset_minutes
    from load_stated
    group by user_id, poi_id, moment, is_wall_clock
),

-- A stored check-in answers to its instant and to its wall clock.
known as (
    select distinct
        checkins.user_id,
        checkins.poi_id,
        kinds.is_wall_clock,
        load_moment(kinds.is_wall_clock, checkins.checked_in_at, checkins.local_time) as moment
    from checkins
    cross join (select distinct is_wall_clock from load_stated) as kinds
    semi join load_stated on checkins.user_id = load_stated.user_id and checkins.poi_id = load_stated.poi_id
)

select distinct_rows.*, known.user_id is null as is_new
from distinct_rows
left join known using (user_id, poi_id, moment, is_wall_clock);
