-- Adds one row for the source about to be staged.
insert into _data.readings
select coalesce(max(reading), 0) + 1, $run_id, $source, $label from _data.readings
returning reading;
