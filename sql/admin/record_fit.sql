-- One row: which fit made the model, the last run that scored users, and the fit's report.
create or replace table _fit.fit_record as
select
    $run_id::integer as fitted_run,
    $run_id::integer as scored_run,
    now() as fitted_at,
    $report::varchar as report;
