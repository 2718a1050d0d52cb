-- Takes the id of the run that is starting. It is new even if `runs` was emptied.
update _data.stamp
set last_run_id = 1 + greatest(last_run_id, (select max(run_id) from runs), (select max(run_id) from checkins))
returning last_run_id;
