-- One row per user with a hidden visit.
select users.user_key, users.user_id, any_value(truth.hidden) as hidden, any_value(truth.checkins) as checkins
from truth
inner join _fit.users on truth.user_id = users.user_id
group by users.user_key, users.user_id;
