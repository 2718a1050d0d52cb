-- One row per user: the round that draws them. Each round takes the same share of passive, semi-active and
-- active users, without replacement.
-- Reads: checkins
-- Inputs: $sampling_rounds, $seed
create or replace temp table sampling_rounds as
with activity as (
    select
        user_id,
        case when count(*) < 15 then 'passive' when count(*) < 60 then 'semi-active' else 'active' end as stratum
    from checkins
    group by user_id
)

select
    user_id,
    (row_number() over ())::integer as user_number,
    ntile($sampling_rounds)
        over (partition by stratum order by _fit.sample_hash(user_id, $seed), user_id)
        as sampling_round
from activity;
