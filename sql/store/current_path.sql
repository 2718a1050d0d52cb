-- One row: the file behind the catalogue in use.
select path from duckdb_databases() where database_name = current_database();
