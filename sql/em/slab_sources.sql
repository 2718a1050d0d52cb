-- The rows of `pairs`, each with what the four sources say of its slab. A pair has user_key, poi_key, slab_id, the
-- user's count of places, and the place's visitors and rhythm_mix; those of a stranger or a new place are null.
create macro _fit.slab_sources(pairs) as table
select
    pair.*,
    _fit.evidence_bucket(pair.places) as user_bucket,
    _fit.evidence_bucket(pair.visitors) as place_bucket,
    coalesce(user_slabs.share, 0) as user_share,
    coalesce(place_slabs.share, 0) as place_share,
    coalesce(list_inner_product(pair.rhythm_mix, slab_profiles.rhythm_shares), 0) as rhythm_share,
    slab_profiles.crowd_share
from query_table(pairs) as pair
left join _fit.slab_profiles on pair.slab_id = slab_profiles.slab_id
left join _fit.user_slabs on pair.user_key = user_slabs.user_key and pair.slab_id = user_slabs.slab_id
left join _fit.place_slabs on pair.poi_key = place_slabs.poi_key and pair.slab_id = place_slabs.slab_id;
