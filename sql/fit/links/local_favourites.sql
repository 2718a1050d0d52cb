-- One row per map cell and place among the most visited in and around it. They seed the pools of users who live there.
-- Reads: _fit.offered, _fit.poi_keys, place_totals
create table _fit.local_favourites as
with located as (
    select
        place_totals.poi_key,
        _fit.cell_of(poi_keys.latitude, poi_keys.longitude, zooms.zoom) as cell,
        place_totals.appeal
    from place_totals
    inner join _fit.poi_keys on place_totals.poi_key = poi_keys.poi_key
    semi join _fit.offered on place_totals.poi_key = offered.poi_key
    cross join range(3) as zooms (zoom)
    where poi_keys.latitude is not null or zooms.zoom = 0
),

cells as (
    select cell, max_by(poi_key, _fit.sort_key(ln(appeal), poi_key), 20) as best
    from located
    group by cell
),

around as (
    select cells.cell + (north.step * 131072 + east.step) * 4 as cell, located.poi_key, located.appeal
    from (select cell, unnest(best) as poi_key from cells) as cells
    inner join located on cells.cell = located.cell and cells.poi_key = located.poi_key
    cross join range(-1, 2) as north (step)
    cross join range(-1, 2) as east (step)
),

favourites as (
    select around.cell, max_by(around.poi_key, _fit.sort_key(ln(around.appeal), around.poi_key), 20) as best
    from around
    semi join cells on around.cell = cells.cell
    group by around.cell
)

select cell, unnest(best) as poi_key, generate_subscripts(best, 1)::integer as local_rank
from favourites
order by cell, local_rank;
