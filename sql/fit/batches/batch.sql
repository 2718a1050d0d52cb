-- One row per user of a batch, with their profile; and one per peer of theirs.
-- Reads: _fit.find_peers, _fit.users
-- Inputs: $user_keys
create or replace temp table batch as
select users.*
from _fit.users
semi join unnest($user_keys::integer[]) as chosen (user_key) on users.user_key = chosen.user_key;

create or replace temp table batch_peers as select * from _fit.find_peers('batch');
