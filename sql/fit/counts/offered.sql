-- One row per place that could be offered at the fit. Pools hold no others.
-- Reads: _fit.catalogue, _fit.poi_keys
create table _fit.offered as
select poi_keys.poi_key
from _fit.poi_keys
inner join _fit.catalogue on poi_keys.poi_id = catalogue.poi_id
where catalogue.is_offered
order by poi_keys.poi_key;
