-- Adds one evaluation's rows.
insert into evaluations by name
select $run_id as run_id, * from result_rows;
