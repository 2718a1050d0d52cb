-- One row per user and place that they visited. `recency` is 1 for the place visited last.
-- Reads: _fit.params, keyed_log, profiled_users
create table if not exists _fit.visits (
    user_key integer, poi_key integer, checkins integer, weekend_checkins integer,
    first_date integer, last_date integer, recency integer
);

delete from _fit.visits where user_key in (select profiled_users.user_key from profiled_users);

insert into _fit.visits by name
with pairs as (
    select
        user_key,
        poi_key,
        count(*)::integer as checkins,
        count(*) filter (list_contains(params.weekend_days, isodow(local_time)))::integer as weekend_checkins,
        max(at_day) as last_day,
        -- A night out belongs to the day on which it began.
        min(epoch_us(local_time) - 4 * 3600000000) // 86400000000 as first_date,
        max(epoch_us(local_time) - 4 * 3600000000) // 86400000000 as last_date
    from keyed_log
    cross join _fit.params
    group by user_key, poi_key
)

select
    user_key,
    poi_key,
    checkins,
    weekend_checkins,
    first_date,
    last_date,
    -- The hash spreads ties, so that a log without real times is still sampled evenly.
    row_number() over (
        partition by user_key order by last_day desc, (poi_key + user_key::bigint) * 2654435761 % 4294967296
    )::integer as recency
from pairs
order by user_key, recency;
