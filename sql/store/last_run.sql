-- At most one row: the details of the latest run of a kind.
select details from runs where kind = $kind order by run_id desc limit 1;
