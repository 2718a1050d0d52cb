-- One row per user with a check-in. Their home is the located place where they check in most.
-- `activity` is 0 at 15 places.
with totals as (
    select
        visits.user_key,
        count(*)::integer as places,
        sum(visits.checkins)::integer as checkins,
        max_by(visits.poi_key, visits.checkins * 2147483648 - visits.recency)
        filter (poi_keys.latitude is not null) as home_key,
        min_by(visits.poi_key, visits.recency) as last_key
    from _fit.visits
    inner join _fit.poi_keys on visits.poi_key = poi_keys.poi_key
    semi join changed_users on visits.user_key = changed_users.user_key
    group by visits.user_key
),

masks as (
    select user_key, bitstring_agg(slab_id, 0, $slab_count - 1) as slabs
    from slab_visits
    group by user_key
)

select
    totals.*,
    changed_users.user_id,
    masks.slabs,
    if(masks.slabs is null, 0, totals.places) as timed_places,
    (ln(totals.places) - 2.7) / 2 as activity,
    poi_keys.latitude as home_lat,
    poi_keys.longitude as home_lon
from totals
inner join changed_users on totals.user_key = changed_users.user_key
left join masks on totals.user_key = masks.user_key
left join _fit.poi_keys on totals.home_key = poi_keys.poi_key
order by totals.user_key;
