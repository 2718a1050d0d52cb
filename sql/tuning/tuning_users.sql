-- One row per user on whom α, β, φ and the range are tuned.
select *
from tested_users
where checkins >= $least_checkins
order by _fit.lot(user_id, -1), user_id
limit 2500;
