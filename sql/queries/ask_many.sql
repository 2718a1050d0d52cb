-- One row per query in `query_rows` and place in its list.
with asked as (
    select * from _fit.typed_queries('query_rows')
)

select * exclude (query_id), query_id
from _fit.answer('asked')
order by query_id, rank;
