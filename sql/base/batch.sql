-- One row per user of a batch, with their profile.
select users.*
from _fit.users
semi join unnest($user_keys::integer[]) as chosen (user_key) on users.user_key = chosen.user_key;
