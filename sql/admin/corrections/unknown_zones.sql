-- At most one row: a place whose timezone DuckDB does not know.
select poi_id, timezone
from pois
where lower(timezone) not in (select lower(zones.name) from pg_timezone_names() as zones)
order by poi_id
limit 1;
