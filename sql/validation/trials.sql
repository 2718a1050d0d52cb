-- One row per tested user and place in their pool: its signals, and whether it was hidden.
-- Reads: _fit.signals, tested_users, truth
create or replace temp table trials as
select found.*, tested_users.user_id, tested_users.hidden, truth.user_id is not null as is_hit
from _fit.signals('votes') as found
inner join tested_users on found.user_key = tested_users.user_key
left join truth on tested_users.user_id = truth.user_id and found.poi_id = truth.poi_id;
