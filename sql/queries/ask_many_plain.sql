-- One row per plain query in `query_rows` and place that its shortlist can give.
select * from _fit.shortlisted('query_rows')
order by query_id, rank;
