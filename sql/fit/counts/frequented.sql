-- One row per place with min_visitors or more.
-- Reads: _fit.params, _fit.poi_keys, _fit.visits
create table _fit.frequented as
select poi_keys.poi_id
from _fit.visits
inner join _fit.poi_keys on visits.poi_key = poi_keys.poi_key
group by poi_keys.poi_id
having count(*) >= (select min_visitors from _fit.params)
order by poi_keys.poi_id;
