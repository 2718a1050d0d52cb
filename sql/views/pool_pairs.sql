-- One row per user and place in their pool, with ids, the usg score as `base`, Ψ and what slab_sources needs.
create view _fit.pool_pairs as
select
    users.user_id,
    places.poi_id,
    pool.usg::double as base,
    pool.user_key,
    users.places,
    pool.poi_key,
    places.visitors,
    places.rhythm_mix,
    _fit.mask_jaccard(users.slabs, places.slabs)::double as psi
from _fit.pool
inner join _fit.users on pool.user_key = users.user_key
inner join _fit.places on pool.poi_key = places.poi_key;
