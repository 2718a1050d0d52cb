-- One row per place, as it is now, and whether it may be offered to other people.
-- Reads: _fit.frequented, _fit.params, pois
create view _fit.catalogue as
select
    pois.*,
    _fit.position_of(pois.latitude, pois.longitude) as position,
    coalesce(
        pois.is_public,
        (frequented.poi_id is not null or params.min_visitors = 0)
        and not coalesce(list_contains(params.private_categories, lower(pois.category)), false)
    ) as is_offered
from _fit.frequented
right join pois on frequented.poi_id = pois.poi_id
cross join _fit.params;
