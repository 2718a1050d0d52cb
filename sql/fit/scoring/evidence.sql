-- One row per user of the batch and place in their pool: the summed votes of their peers and their places' outings,
-- and its distances from their places.
-- Reads: _fit.candidates, _fit.distance_law, _fit.outings, _fit.own_visits, _fit.params, _fit.poi_keys
-- Reads: _fit.weigh_peers
create macro _fit.evidence(batch, peers) as table
    with mine as materialized (
        select * from _fit.own_visits(batch)
    ),

    peer_votes as materialized (
        select * from _fit.weigh_peers(batch, peers)
    ),

    linked as materialized (
        select
            mine.user_key,
            outings.other_key as poi_key,
            _fit.summable(outings.strength) as outing
        from _fit.outings
        inner join mine on outings.poi_key = mine.poi_key
    ),

    pooled as materialized (
        select * from _fit.candidates(batch, 'peer_votes', 'linked')
    ),

    from_peers as (
        select
            vote.user_key,
            vote.poi_key,
            sum(vote.u) as u,
            sum(vote.s) as s,
            sum(vote.kin) as kin,
            sum(vote.company) as company
        from (select * exclude (poi_keys), unnest(poi_keys) as poi_key from peer_votes) as vote
        semi join pooled on vote.user_key = pooled.user_key and vote.poi_key = pooled.poi_key
        group by vote.user_key, vote.poi_key
    ),

    from_outings as (
        select linked.user_key, linked.poi_key, sum(linked.outing) as outing
        from linked
        semi join pooled on linked.user_key = pooled.user_key and linked.poi_key = pooled.poi_key
        group by linked.user_key, linked.poi_key
    ),

    located as (
        select mine.user_key, poi_keys.position
        from _fit.poi_keys
        inner join mine on poi_keys.poi_key = mine.poi_key
        where poi_keys.latitude is not null and mine.recency <= (select distance_cap from _fit.params)
    ),

    distances as (
        select there.user_key, there.poi_key, _fit.km(there.position, located.position) as km
        from (
            select pooled.*, poi_keys.position
            from _fit.poi_keys
            inner join pooled on poi_keys.poi_key = pooled.poi_key
            where poi_keys.latitude is not null
        ) as there
        inner join located on there.user_key = located.user_key
    ),

    from_map as (
        select
            user_key,
            poi_key,
            count(*) as located,
            sum(_fit.summable(_fit.log_km(km))) as total_log_km,
            min(km) as nearest_km
        from distances
        group by user_key, poi_key
    )

    select
        pooled.*,
        coalesce(columns('^(u|s|kin|company|outing)$'), 0),
        from_map.total_log_km / from_map.located as mean_log_km,
        from_map.total_log_km * (select b from _fit.distance_law) as log_g,
        from_map.nearest_km
    from pooled
    left join from_outings using (user_key, poi_key)
    left join from_peers using (user_key, poi_key)
    left join from_map using (user_key, poi_key);
