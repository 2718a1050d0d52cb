-- One row per source that loads have read, the latest first.
select source from _data.readings group by source order by max(run_id) desc, source asc;
