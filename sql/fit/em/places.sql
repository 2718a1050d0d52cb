-- One row per visited place, with all that scoring reads of it.
-- `bustle` is the log of the visitors in its district, and `block_bustle` of those within a few hundred metres.
-- Reads: _fit.poi_keys, place_totals
-- Inputs: rhythm_posterior
create table _fit.places as
select
    place_totals.* exclude (appeal),
    poi_keys.poi_id,
    ln(sum(place_totals.visitors) over (
        partition by _fit.cell_of(poi_keys.latitude, poi_keys.longitude, 1)
    ))::float as bustle,
    ln(sum(place_totals.visitors) over (
        partition by _fit.cell_of(poi_keys.latitude, poi_keys.longitude, 0)
    ))::float as block_bustle,
    list_value(*columns('^rhythm_\d+$')) as rhythm_mix
from place_totals
inner join _fit.poi_keys on place_totals.poi_key = poi_keys.poi_key
inner join rhythm_posterior on place_totals.poi_key = rhythm_posterior.poi_key
order by place_totals.poi_key;
