-- One row per place and other place often visited on the same outing: within 12 hours and 4 check-ins.
-- `strength` is the other place's smoothed share of all such pairs.
with steps as (
    select
        user_key,
        poi_key,
        [
            if(lead(at_day, 1) over later - at_day between 1e-9 and 0.5, lead(poi_key, 1) over later, null),
            if(lead(at_day, 2) over later - at_day between 1e-9 and 0.5, lead(poi_key, 2) over later, null),
            if(lead(at_day, 3) over later - at_day between 1e-9 and 0.5, lead(poi_key, 3) over later, null),
            if(lead(at_day, 4) over later - at_day between 1e-9 and 0.5, lead(poi_key, 4) over later, null)
        ] as next_keys
    from keyed_log
    window later as (partition by user_key order by at_day, poi_key)
),

pairs as (
    select distinct user_key, least(poi_key, next_key) as low_key, greatest(poi_key, next_key) as high_key
    from (select user_key, poi_key, unnest(next_keys) as next_key from steps)
    where poi_key <> next_key
),

counted as (
    select unnest([low_key, high_key]) as poi_key, unnest([high_key, low_key]) as other_key, count(*) as users
    from pairs
    group by low_key, high_key
),

strongest as (
    select poi_key, sum(users) as total, max(_fit.standing(ln(users), other_key), 30)[-1] as cutoff
    from counted
    group by poi_key
)

select counted.poi_key, counted.other_key, (counted.users / (strongest.total + 3))::float as strength
from counted
inner join strongest on counted.poi_key = strongest.poi_key
where _fit.standing(ln(counted.users), counted.other_key) >= strongest.cutoff
order by counted.poi_key, counted.other_key;
