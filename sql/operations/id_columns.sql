-- One row per column of any table, analysts' included, that names users.
select columns.schema_name, columns.table_name, columns.column_name
from duckdb_columns() as columns
inner join duckdb_tables() as tables on columns.table_oid = tables.table_oid and columns.database_oid = tables.database_oid
where
    tables.database_name = current_database()
    and (
        lower(columns.column_name) in ('user_id', 'friend_id', 'neighbour_id')
        or (columns.schema_name = '_fit' and columns.column_name in ('user_key', 'friend_key', 'peer_key'))
    )
order by all;
