-- Notes the last run that scored users.
update _fit.fit_record set scored_run = $run_id;
