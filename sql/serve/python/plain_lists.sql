-- One row per plain query in $queries and place among the first n of its user's shortlist that may still be listed.
-- This is the only shortcut: it gives the start of the list that `answer` would, by a far smaller plan.
-- Reads: _fit.catalogue, _fit.ranked, _fit.shortlist, _fit.visited
-- Inputs: $queries
with asked as (
    select unnest(from_json($queries, '[{"query_id": "bigint", "user_id": "text", "n": "double"}]'), max_depth := 2)
),

listed as (
    select asked.*, shortlist.poi_id, shortlist.score::double as score
    from _fit.shortlist
    inner join asked on shortlist.user_id = asked.user_id
),

-- Closed places go to the end, since a filter on the scan would forgo the index on pois.
options as (
    select listed.*, place.* exclude (poi_id), (not (place.is_active and place.is_offered))::integer as tier
    from _fit.catalogue as place
    inner join listed on place.poi_id = listed.poi_id
    anti join _fit.visited('asked') as visited on listed.user_id = visited.user_id and listed.poi_id = visited.poi_id
)

select user_id, rank, poi_id, score, 'mati_plus' as source, name, category, latitude, longitude, query_id
from _fit.ranked('options')
where tier = 0
order by query_id, rank;
