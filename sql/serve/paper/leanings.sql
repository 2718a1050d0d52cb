-- One row per user in `people` (user_key, places): how far they lean to weekdays, Avg_d of Eq. 11, which is −Avg_e.
-- `weighted` weighs each visited place by c(j), its usg score when left out of the user's places (Eq. 7).
-- Reads: _fit.distance_law, _fit.friend_weights, _fit.neighbours, _fit.own_visits, _fit.params, _fit.peer_visits
-- Reads: _fit.poi_keys
create macro _fit.leanings(people) as table
    with mine as (
        select own.*, poi_keys.position
        from _fit.own_visits(people) as own
        inner join _fit.poi_keys on own.poi_key = poi_keys.poi_key
    ),

    peers as (
        select
            neighbours.user_key,
            neighbours.peer_key,
            _fit.summable(_fit.cosine(neighbours.shared - 1, chosen.places - 1, neighbours.peer_places)) as u,
            0e0 as s
        from _fit.neighbours
        inner join query_table(people) as chosen on neighbours.user_key = chosen.user_key
        union all
        select friend_weights.user_key, friend_weights.friend_key, 0, _fit.summable(friend_weights.weight_without)
        from _fit.friend_weights
        semi join query_table(people) as chosen on friend_weights.user_key = chosen.user_key
    ),

    from_peers as (
        select peers.user_key, peer_visits.poi_key, sum(peers.u) as u, sum(peers.s) as s
        from _fit.peer_visits
        inner join peers on peer_visits.user_key = peers.peer_key
        semi join mine on peers.user_key = mine.user_key and peer_visits.poi_key = mine.poi_key
        group by peers.user_key, peer_visits.poi_key
    ),

    from_map as (
        select
            mine.user_key,
            mine.poi_key,
            sum(_fit.summable(_fit.log_km(_fit.km(mine.position, other.position))))
            * (select b from _fit.distance_law) as log_g
        from mine
        inner join mine as other on mine.user_key = other.user_key and mine.poi_key <> other.poi_key
        group by mine.user_key, mine.poi_key
    ),

    influence as (
        select
            mine.user_key,
            0.5 - mine.weekend_checkins / mine.checkins as leaning,
            round(_fit.usg(
                coalesce(_fit.scaled(from_peers.u, max(from_peers.u) over own), 0),
                coalesce(_fit.scaled(from_peers.s, max(from_peers.s) over own), 0),
                _fit.geographic(from_map.log_g, max(from_map.log_g) over own),
                params.alpha,
                params.beta
            ), 8) as c
        from mine
        left join from_peers on mine.user_key = from_peers.user_key and mine.poi_key = from_peers.poi_key
        left join from_map on mine.user_key = from_map.user_key and mine.poi_key = from_map.poi_key
        cross join _fit.params
        window own as (partition by mine.user_key)
    ),

    rescaled as (
        select user_key, leaning, coalesce((c - min(c) over own) / nullif(max(c) over own - min(c) over own, 0), 1) as c
        from influence
        window own as (partition by user_key)
    )

    select
        user_key,
        sum(_fit.summable(c * leaning)) / count(*) as weighted,
        sum(_fit.summable(leaning)) / count(*) as unweighted
    from rescaled
    group by user_key;
