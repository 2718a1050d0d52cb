-- One row per user and peer: the peer's places, and the weight of their vote in each signal.
-- `u` and `s` add up to USG's U and S.
create macro _fit.weigh_peers(batch, peers) as table
    with weighed as (
        select
            found.user_key,
            found.peer_key,
            _fit.steady(found.is_neighbour::integer * _fit.cosine(found.shared, chosen.places, found.peer_places)) as u,
            _fit.steady(coalesce(_fit.social(
                params.eta, found.friend_jaccard, _fit.jaccard(found.shared, chosen.places, found.peer_places)
            ), 0)) as s,
            _fit.steady(found.kinship * found.kinship) as kin,
            _fit.steady(found.company) as company
        from query_table(peers) as found
        inner join query_table(batch) as chosen on found.user_key = chosen.user_key
        cross join _fit.params
    )

    select weighed.* exclude (peer_key), peer_visits.poi_keys
    from _fit.peer_visits
    inner join weighed on peer_visits.user_key = weighed.peer_key;
