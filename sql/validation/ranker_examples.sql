-- One row per trial of a user whose pool holds a hidden place. The others say nothing about order.
-- Reads: trials
select user_key, activity, hidden, is_hit, columns('^x_')::float
from trials
semi join (select user_key from trials where is_hit) using (user_key)
where not is_loner
order by user_key, poi_key;
