-- The rows of `scored` (user_id, poi_id, base), each with its Ψ and what slab_sources needs.
create macro _fit.described(scored) as table
select
    pair.user_id,
    pair.poi_id,
    pair.base::double as base,
    users.user_key,
    users.places,
    places.poi_key,
    places.visitors,
    places.rhythm_mix,
    coalesce(_fit.mask_jaccard(users.slabs, places.slabs), 0) as psi
from query_table(scored) as pair
left join _fit.users on pair.user_id = users.user_id
left join _fit.places on pair.poi_id = places.poi_id;
