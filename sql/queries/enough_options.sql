-- As all_options over all of pois, but only the scored places for a request that they can fill.
create macro _fit.enough_options(requests, scores) as table
with scored as materialized (
    select request.query_id, place.*, found.score
    from pois as place
    inner join query_table(scores) as found on place.poi_id = found.poi_id
    inner join query_table(requests) as request on found.query_id = request.query_id
    anti join _fit.visited(requests) as visited on request.user_id = visited.user_id and place.poi_id = visited.poi_id
    where _fit.qualifies(request, place)
),

counted as materialized (
    select request.*, coalesce(counts.found, 0) >= request.n as is_filled
    from query_table(requests) as request
    left join (select scored.query_id, count(*) as found from scored group by all) as counts
        on request.query_id = counts.query_id
),

unfilled as (
    select counted.* from counted
    where not counted.is_filled
)

select counted.*, scored.* exclude (query_id)
from scored
inner join counted on scored.query_id = counted.query_id
where counted.is_filled
union all
select * from _fit.all_options('unfilled', 'scored', 'pois');
