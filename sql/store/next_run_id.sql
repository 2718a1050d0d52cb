-- One row: the id of the run that is starting.
select coalesce(max(run_id), 0) + 1 as run_id from runs;
