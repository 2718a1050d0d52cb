-- One row per time zone that DuckDB knows.
select name from pg_timezone_names();
