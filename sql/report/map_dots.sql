-- One row per dot of a map: the places of `located` in one grid cell, $step degrees wide, drawn at the busiest of them.
-- Only the busiest dots are kept, which bounds the page's size.
select
    first(place order by checkins desc, poi_id) as place,
    first(latitude order by checkins desc, poi_id) as latitude,
    first(longitude order by checkins desc, poi_id) as longitude,
    count(*) - 1 as other_places,
    sum(checkins)::bigint as checkins
from located
group by floor(located.latitude / $step), floor(located.longitude / $step)
order by sum(checkins) desc, min(poi_id)
limit 2500;
