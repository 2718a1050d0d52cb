-- One row per request and place of `catalogue` (rows of pois) that may be listed, with its score if it has one.
create macro _fit.all_options(requests, scores, catalogue) as table
select request.*, place.*, found.score
from query_table(catalogue) as place
inner join query_table(requests) as request on _fit.qualifies(request, place)
anti join _fit.visited(requests) as visited on request.user_id = visited.user_id and place.poi_id = visited.poi_id
left join query_table(scores) as found on request.query_id = found.query_id and place.poi_id = found.poi_id;
