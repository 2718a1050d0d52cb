-- What the shortlist can give for one plain query.
with the_query as (select 0 as query_id, $who as user_id, $n as n)

select * exclude (query_id) from _fit.shortlisted('the_query')
order by rank;
