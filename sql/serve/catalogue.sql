-- One row per place, as it is now, and whether it may be offered to other people.
-- Reads: _fit.is_offered, _fit.params, _fit.places, pois
create view _fit.catalogue as
select
    pois.*,
    _fit.is_offered(
        pois.is_public,
        places.is_frequented,
        _fit.category_text(concat(pois.category, ',', pois.other_categories)),
        params.min_visitors,
        params.private_patterns
    ) as is_offered
from _fit.places
right join pois on places.poi_id = pois.poi_id
cross join _fit.params;
