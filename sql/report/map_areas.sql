-- One row per busy area of `located`, ten at most: a grid cell, $reach degrees wide, that has more check-ins than any
-- cell within two of it. `place` is its busiest place.
with cells as (
    select
        floor(latitude / $reach) as y,
        floor(longitude / $reach) as x,
        sum(checkins) as total,
        first(place order by checkins desc, poi_id) as place,
        sum(latitude * checkins) / sum(checkins) as latitude,
        sum(longitude * checkins) / sum(checkins) as longitude
    from located
    group by y, x
),

busiest as (
    select *, row_number() over (order by total desc, y, x) as place_rank
    from cells
    qualify place_rank <= 2000
)

select cell.place, cell.latitude, cell.longitude
from busiest as cell
anti join busiest as rival
    on cell.place_rank > rival.place_rank and abs(cell.y - rival.y) <= 2 and abs(cell.x - rival.x) <= 2
order by cell.place_rank
limit 10;
