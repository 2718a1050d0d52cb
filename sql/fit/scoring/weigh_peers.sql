-- One row per user and peer: the peer's places, and the weight of their vote in each signal.
-- `u` and `s` add up to USG's U and S. With `left_out` = 1, they are as if the user lacked one of the shared places.
-- Reads: _fit.params, _fit.peer_visits
create macro _fit.weigh_peers(batch, peers, left_out := 0) as table
    with weighed as (
        select
            found.user_key,
            found.peer_key,
            greatest(found.shared - left_out, 0) as in_common,
            chosen.places - left_out as own_places,
            _fit.summable(found.is_neighbour::integer * _fit.cosine(in_common, own_places, found.peer_places)) as u,
            _fit.summable(coalesce(
                _fit.social(params.eta, found.friend_jaccard, _fit.jaccard(in_common, own_places, found.peer_places)), 0
            )) as s,
            _fit.summable(found.kinship * found.kinship) as kin,
            _fit.summable(found.company) as company
        from query_table(peers) as found
        inner join query_table(batch) as chosen on found.user_key = chosen.user_key
        cross join _fit.params
    )

    select weighed.* exclude (peer_key, in_common, own_places), peer_visits.poi_keys
    from _fit.peer_visits
    inner join weighed on peer_visits.user_key = weighed.peer_key;
