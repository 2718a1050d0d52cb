-- One row: how many threads DuckDB may use.
select current_setting('threads') as threads;
