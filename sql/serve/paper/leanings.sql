-- One row per user in `people`, rows of _fit.users: how far they lean to weekdays, Avg_d of Eq. 11, which is −Avg_e.
-- Every step goes by user_id, so that a filter on it reaches each scan.
-- `weighted` weighs each visited place by c(j), its usg score when left out of the user's places (Eq. 7).
-- Reads: _fit.distance_law, _fit.friend_weights, _fit.neighbours, _fit.params, _fit.peer_visits, _fit.poi_keys
-- Reads: _fit.visits
create macro _fit.leanings(people) as table
    with mine as (
        select
            chosen.user_id,
            list({
                'poi_key': visits.poi_key, 'position': poi_keys.position,
                'leaning': 0.5 - visits.weekend_checkins / visits.checkins
            }) as places
        from _fit.poi_keys
        inner join (_fit.visits inner join query_table(people) as chosen on visits.user_key = chosen.user_key)
            on poi_keys.poi_key = visits.poi_key
        where visits.recency <= (select place_cap from _fit.params)
        group by chosen.user_id
    ),

    peers as (
        select
            chosen.user_id,
            neighbours.peer_key,
            _fit.summable(_fit.cosine(neighbours.shared - 1, chosen.places - 1, neighbours.peer_places)) as u,
            0e0 as s
        from _fit.neighbours
        inner join query_table(people) as chosen on neighbours.user_key = chosen.user_key
        union all
        select chosen.user_id, friend_weights.friend_key, 0, _fit.summable(friend_weights.weight_without)
        from _fit.friend_weights
        inner join query_table(people) as chosen on friend_weights.user_key = chosen.user_key
    ),

    from_peers as (
        select peers.user_id, peer_visits.poi_key, sum(peers.u) as u, sum(peers.s) as s
        from _fit.peer_visits
        inner join peers on peer_visits.user_key = peers.peer_key
        inner join (_fit.visits inner join query_table(people) as chosen on visits.user_key = chosen.user_key)
            on peers.user_id = chosen.user_id and peer_visits.poi_key = visits.poi_key
        group by peers.user_id, peer_visits.poi_key
    ),

    from_map as (
        select
            user_id,
            place.poi_key,
            any_value(place.leaning) as leaning,
            sum(_fit.summable(_fit.log_km(_fit.km(place.position, other.position))))
            filter (place.poi_key <> other.poi_key) * (select b from _fit.distance_law) as log_g
        from (select user_id, place, unnest(places) as other from (select *, unnest(places) as place from mine))
        group by user_id, place.poi_key
    ),

    influence as (
        select
            from_map.user_id,
            from_map.leaning,
            round(_fit.usg(
                coalesce(_fit.scaled(from_peers.u, max(from_peers.u) over own), 0),
                coalesce(_fit.scaled(from_peers.s, max(from_peers.s) over own), 0),
                _fit.geographic(from_map.log_g, max(from_map.log_g) over own),
                params.alpha,
                params.beta
            ), 8) as c
        from from_map
        left join from_peers on from_map.user_id = from_peers.user_id and from_map.poi_key = from_peers.poi_key
        cross join _fit.params
        window own as (partition by from_map.user_id)
    ),

    rescaled as (
        select user_id, leaning, coalesce((c - min(c) over own) / nullif(max(c) over own - min(c) over own, 0), 1) as c
        from influence
        window own as (partition by user_id)
    )

    select
        user_id,
        sum(_fit.summable(c * leaning)) / count(*) as weighted,
        sum(_fit.summable(leaning)) / count(*) as unweighted
    from rescaled
    group by user_id;
