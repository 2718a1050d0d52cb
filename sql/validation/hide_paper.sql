-- One row per check-in, marked if it is at one of the 30% of places hidden from one fifth of the users.
-- $fold picks the fifth. Only users with $least_checkins or more take part.
-- Reads: source_checkins
-- Inputs: $fold, $least_checkins, $seed
create temp table split as
with tested as (
    select user_id
    from source_checkins
    group by user_id
    having count(*) >= $least_checkins and _fit.sample_hash(user_id, $seed) % 5 = $fold
),

hidden as (
    select user_id, poi_id
    from (select distinct user_id, poi_id from source_checkins semi join tested using (user_id))
    qualify
        row_number() over (partition by user_id order by _fit.sample_hash(user_id || ':' || poi_id, $seed))
        <= round(0.3 * count(*) over (partition by user_id))
)

select source_checkins.*, hidden.user_id is not null as is_hidden
from source_checkins
left join hidden on source_checkins.user_id = hidden.user_id and source_checkins.poi_id = hidden.poi_id;
