-- The rows of `pairs` (a request's columns, then a place's) whose place is open, unvisited and passes the filters.
-- Reads: _fit.visited
create macro _fit.qualifying(pairs, requests) as table
    select pair.*
    from query_table(pairs) as pair
    anti join _fit.visited(requests) as visited on pair.user_id = visited.user_id and pair.poi_id = visited.poi_id
    where case
    -- The box is a cheap test that spares most places the distance.
            when pair.latitude not between pair.south and pair.north then false
            when pair.longitude not between pair.west and pair.east then false
            else
                pair.is_active
                and (pair.categories is null or list_contains(pair.categories, lower(pair.category)))
                and coalesce(list_contains(pair.only_pois, pair.poi_id), pair.is_offered)
                and (pair.exclude_pois is null or not list_contains(pair.exclude_pois, pair.poi_id))
                and (pair.radius_km is null or _fit.km(pair.position, pair.near) <= pair.radius_km)
        end;
