-- One row per tested user and place in their pool: its signals, and whether it was hidden.
-- Reads: _fit.poi_keys, tested_users, truth
-- Inputs: $signals_files
create or replace temp table trials as
select found.*, tested_users.user_id, poi_keys.poi_id, tested_users.hidden, truth.user_id is not null as is_hit
from _fit.read_batches($signals_files) as found
inner join tested_users on found.user_key = tested_users.user_key
inner join _fit.poi_keys on found.poi_key = poi_keys.poi_key
left join truth on tested_users.user_id = truth.user_id and poi_keys.poi_id = truth.poi_id;
