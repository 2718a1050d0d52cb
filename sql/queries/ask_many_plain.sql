select * from _fit.shortlisted('query_rows')
order by query_id, rank;
