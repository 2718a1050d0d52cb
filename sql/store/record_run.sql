-- Adds one finished run.
insert into runs (run_id, kind, started_at, seconds, details)
values ($run_id, $kind, $started_at, $seconds, $details);
