-- One row per user on whom α, β, φ and the range are tuned.
-- Reads: tested_users
-- Inputs: $least_checkins
create or replace temp table tuning_users as
select *
from tested_users
where checkins >= $least_checkins
order by _fit.sample_hash(user_id, -1), user_id
limit 1500;
