-- One row per map cell and place among the 30 most visited in it. They seed the pools of the users who go there.
-- Reads: _fit.offered, _fit.poi_keys, place_totals
create table _fit.local_favourites as
with cells as (
    select
        _fit.cell_of(poi_keys.latitude, poi_keys.longitude, zooms.zoom) as cell,
        max_by(place_totals.poi_key, _fit.sort_key(ln(place_totals.appeal), place_totals.poi_key), 30) as best
    from place_totals
    inner join _fit.poi_keys on place_totals.poi_key = poi_keys.poi_key
    semi join _fit.offered on place_totals.poi_key = offered.poi_key and not offered.is_over
    cross join range(3) as zooms (zoom)
    where poi_keys.latitude is not null or zooms.zoom = 0
    group by cell
)

select cell, unnest(best) as poi_key, generate_subscripts(best, 1)::integer as local_rank
from cells
order by cell, local_rank;
