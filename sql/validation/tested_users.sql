-- One row per user with a hidden visit.
-- Reads: _fit.users, truth
create or replace temp table tested_users as
select users.user_key, users.user_id, any_value(truth.hidden) as hidden, any_value(truth.checkins) as checkins
from truth
inner join _fit.users on truth.user_id = users.user_id
group by users.user_key, users.user_id;
