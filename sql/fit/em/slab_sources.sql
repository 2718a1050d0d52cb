-- The rows of `pairs`, each with what the four sources say of its slab. A pair has user_key, poi_key, slab_id, the
-- user's timed_places, and the place's timed_visitors and rhythm_mix; those of a stranger or a new place are null.
-- Reads: _fit.place_slabs, _fit.slab_profiles, _fit.user_slabs
create macro _fit.slab_sources(pairs) as table
    with with_user as (
        select pair.*, coalesce(user_slabs.share, 0e0) as user_share
        from _fit.user_slabs
        right join
            query_table(pairs) as pair
            on user_slabs.user_key = pair.user_key and user_slabs.slab_id = pair.slab_id
    )

    select
        pair.*,
        _fit.evidence_bucket(pair.timed_places) as user_bucket,
        _fit.evidence_bucket(pair.timed_visitors) as place_bucket,
        coalesce(place_slabs.share, 0e0) as place_share,
        coalesce(list_inner_product(pair.rhythm_mix, slab_profiles.rhythm_shares), 0e0) as rhythm_share,
        slab_profiles.crowd_share
    from _fit.place_slabs
    right join with_user as pair on place_slabs.poi_key = pair.poi_key and place_slabs.slab_id = pair.slab_id
    left join _fit.slab_profiles on pair.slab_id = slab_profiles.slab_id;
