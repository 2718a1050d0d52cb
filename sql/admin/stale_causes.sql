-- One row per kind of correction that the model has not seen.
-- Reads: _fit.catalogue, _fit.offered, _fit.places, _fit.poi_keys
select cause from _data.stale
union
select table_name || ' was changed by SQL' from _data.edited
union
select
    unnest([
        if(count(*) filter (is_offered and has_moved) > 0, 'places have moved', null),
        if(count(*) filter (is_offered != was_offered) > 0, 'places became public or private', null)
    ]) as cause
from (
    select
        catalogue.is_offered,
        offered.poi_key is not null as was_offered,
        coalesce(
            _fit.km(_fit.position_of(catalogue.latitude, catalogue.longitude), poi_keys.position) > 1,
            (catalogue.latitude is null) != (poi_keys.latitude is null)
        ) as has_moved
    from _fit.catalogue
    inner join _fit.poi_keys on catalogue.poi_id = poi_keys.poi_id
    semi join _fit.places on poi_keys.poi_key = places.poi_key
    left join _fit.offered on poi_keys.poi_key = offered.poi_key
)
except
select null
order by cause;
