-- One row per query in $queries and place in its list.
-- Reads: _fit.answer, _fit.parsed
-- Inputs: $model, $queries
with asked as (
    select * from _fit.parsed($queries)
)

select * exclude (query_id), query_id
from _fit.answer('asked', $model)
order by query_id, rank;
