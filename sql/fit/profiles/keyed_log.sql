-- One row per check-in of a profiled user, with keys for ids, its time in days and its slab.
-- No aspect is finer than a quarter of an hour, so the slab is found once for each of those.
-- A check-in with no local time has no slab, and takes its day from UTC.
-- Reads: _fit.layout, _fit.poi_keys, _fit.slab_at, checkins, profiled_users
create or replace temp table keyed_log as
with keyed as materialized (
    select
        profiled_users.user_key,
        poi_keys.poi_key,
        epoch_us(checkins.checked_in_at) / 86400e6 as at_day,
        coalesce(checkins.local_time, make_timestamp(epoch_us(checkins.checked_in_at))) as local_time,
        checkins.utc_offset_minutes,
        epoch_us(checkins.local_time) // 900000000 as quarter
    from checkins
    inner join profiled_users on checkins.user_id = profiled_users.user_id
    inner join _fit.poi_keys on checkins.poi_id = poi_keys.poi_id
),

quarters as (
    select quarter, _fit.slab_at(make_timestamp(quarter * 900000000), layout.layout) as slab_id
    from (select distinct quarter from keyed where quarter is not null) as seen
    cross join _fit.layout
)

select keyed.* exclude (quarter), quarters.slab_id
from keyed
left join quarters on keyed.quarter = quarters.quarter;
