-- One row per place among the 300 most visited, so that most lists by popularity need no pass over every place.
-- Reads: _fit.offered, _fit.places
create table _fit.most_visited as
select poi_id, visitors
from _fit.places
semi join _fit.offered using (poi_key)
order by visitors desc, poi_id
limit 300;
