-- One row: the settings that every query reads, and the `gateways`: the map cells that people leave town from, such as
-- an airport's. A fifth of the moves from one, and at least five, are of over 100 km.
-- Reads: _fit.params, _fit.poi_keys, moves
create table _fit.list_rules as
with gateways as (
    select _fit.cell_of(place.latitude, place.longitude, 1) as cell
    from moves
    inner join _fit.poi_keys as place on moves.poi_key = place.poi_key
    inner join _fit.poi_keys as other on moves.other_key = other.poi_key
    group by cell
    having count(*) filter (_fit.km(place.position, other.position) > 100) >= greatest(5, count(*) / 5)
)

select
    model_id,
    min_visitors,
    private_patterns,
    default_timezone,
    (select coalesce(list(gateways.cell order by gateways.cell), []) from gateways) as gateways
from _fit.params;
