-- One row per visited place that could be offered at the fit, and whether it is over. Pools hold those that are not.
-- Reads: _fit.is_offered, _fit.params, _fit.poi_keys, place_totals, pois
create table _fit.offered as
select place_totals.poi_key, coalesce(place_totals.over_from = 0, false) as is_over
from place_totals
inner join _fit.poi_keys on place_totals.poi_key = poi_keys.poi_key
inner join pois on poi_keys.poi_id = pois.poi_id
cross join _fit.params
where _fit.is_offered(
        pois.is_public,
        place_totals.is_frequented,
        pois.category,
        pois.other_categories,
        params.min_visitors,
        params.private_patterns
    )
order by place_totals.poi_key;
