-- One row per hidden visit in a sample, with its local time.
-- Reads: truth
-- Inputs: $most_visits
select user_id, local_time as visit_time, poi_id
from truth
where local_time is not null
order by _fit.sample_hash(user_id || ':' || poi_id, 0), user_id, poi_id
limit $most_visits;
