-- One row per place and each of the 20 others most often visited on the same outing: within 12 hours and 4 check-ins.
-- `strength` is the other place's smoothed share of all such pairs.
-- Reads: keyed_log
create table _fit.outings as
with days as (
    select user_key, list_sort(list({ 'at_day': at_day, 'poi_key': poi_key })) as stops
    from keyed_log
    group by user_key
),

steps as (
    select days.user_key, unnest(days.stops) as here, unnest(days.stops[1 + lags.lag:]) as there
    from days
    cross join range(1, 5) as lags (lag)
    where len(days.stops) > lags.lag
),

pairs as (
    select distinct
        user_key,
        least(here.poi_key, there.poi_key) as low_key,
        greatest(here.poi_key, there.poi_key) as high_key
    from steps
    -- Rows with one and the same time come from a log that has only dates.
    where there.at_day - here.at_day between 1e-9 and 0.5 and here.poi_key <> there.poi_key
),

one_way as (
    select low_key, high_key, count(*)::integer as users
    from pairs
    group by low_key, high_key
),

counted as materialized (
    select low_key as poi_key, high_key as other_key, users, _fit.sort_key(users / 1e6, high_key) as sort_key
    from one_way
    union all
    select high_key, low_key, users, _fit.sort_key(users / 1e6, low_key) from one_way
),

strongest as (
    select poi_key, sum(users)::double as total, max(sort_key, 20)[-1] as cutoff
    from counted
    group by poi_key
)

select counted.poi_key, counted.other_key, (counted.users / (strongest.total + 3))::float as strength
from counted
inner join strongest on counted.poi_key = strongest.poi_key
where counted.sort_key >= strongest.cutoff
order by counted.poi_key;
