-- One row per column of any table outside the model, analysts' included, that names users.
-- Tables with a foreign key come first, and of those the newer, since a key can only refer to an older table.
select fields.schema_name, fields.table_name, fields.column_name
from duckdb_columns() as fields
inner join duckdb_tables() as stored_tables
    on fields.table_oid = stored_tables.table_oid and fields.database_oid = stored_tables.database_oid
where
    stored_tables.database_name = current_database()
    and fields.schema_name != '_fit'
    and lower(fields.column_name) in ('user_id', 'friend_id', 'neighbour_id')
order by
    stored_tables.table_oid in (select table_oid from duckdb_constraints() where constraint_type = 'FOREIGN KEY') desc,
    stored_tables.table_oid desc,
    fields.column_name asc;
