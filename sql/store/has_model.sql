-- One row: whether a fit has been published.
select count(*) > 0 as has_model
from duckdb_schemas()
where database_name = current_database() and schema_name = '_fit';
