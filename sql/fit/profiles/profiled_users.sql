-- One row per user with a check-in loaded after run $since: everyone for a fit, a few for a refresh.
-- Reads: _fit.user_keys, checkins
-- Inputs: $since
create or replace temp table profiled_users as
select user_keys.user_key, user_keys.user_id
from _fit.user_keys
semi join checkins on user_keys.user_id = checkins.user_id and checkins.run_id > $since;
