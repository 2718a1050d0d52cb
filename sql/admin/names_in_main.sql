-- One row per table, view or macro in the public schema, and whether mati_db made it.
select objects.kind, lower(objects.name) as name, lower(objects.name) in (select owned.name from _data.owned) as is_ours
from (
    select 'table' as kind, table_name as name, database_name, schema_name from duckdb_tables()
    union all
    select 'view', view_name, database_name, schema_name from duckdb_views()
    union all
    select if(function_type = 'macro', 'macro', 'macro table'), function_name, database_name, schema_name
    from duckdb_functions()
) as objects
where objects.database_name = current_database() and objects.schema_name = 'main';
