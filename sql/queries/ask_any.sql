-- One row per query in `asked_rows` and place in its list.
select * from _fit.answer('asked')
order by query_id, rank;
