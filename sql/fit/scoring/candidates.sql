-- One row per user of the batch and place in their pool: the unvisited places with the most nominations from
-- their peers, their places' outings and their neighbourhood.
-- The pool of a user with few places is shorter, and a peer nominates only as many places as their weight earns,
-- so work follows check-ins. `neighbours = 0` turns both economies off.
-- The factors put each kind of nomination on a like scale. They choose the pool, and play no part in any score.
-- Reads: _fit.local_favourites, _fit.offered, _fit.params, _fit.poi_keys, _fit.visits
create macro _fit.candidates(batch, votes, outing_votes) as table
    with totals as (
        select
            user_key,
            sqrt(sum(_fit.summable(u * u))) as u,
            sqrt(sum(_fit.summable(s * s))) as s,
            sum(kin) as kin
        from query_table(votes)
        group by user_key
    ),

    voices as (
        select
            vote.user_key,
            vote.poi_keys,
            _fit.summable(
                0.4 * _fit.scaled(vote.u, totals.u)
                + 0.15 * _fit.scaled(vote.s, totals.s)
                + 2 * _fit.scaled(vote.kin, totals.kin)
            ) as weight
        from query_table(votes) as vote
        inner join totals on vote.user_key = totals.user_key
    ),

    my_cells as (
        select distinct own.user_key, _fit.cell_of(poi_keys.latitude, poi_keys.longitude, zooms.zoom) as cell
        from _fit.poi_keys
        inner join (select user_key, unnest([home_key, last_key]) as poi_key from query_table(batch)) as own
            on poi_keys.poi_key = own.poi_key
        cross join range(3) as zooms (zoom)
    ),

    nominations as (
        select
            voices.user_key,
            unnest(list_slice(
                voices.poi_keys,
                1,
                if(params.neighbours is null, -1, ceil(0.3 * params.candidates * voices.weight)::integer)
            )) as poi_key,
            voices.weight
        from voices
        cross join _fit.params
        union all
        select vote.user_key, vote.poi_key, _fit.summable(4 * vote.outing / sqrt(chosen.places))
        from query_table(outing_votes) as vote
        inner join query_table(batch) as chosen on vote.user_key = chosen.user_key
        union all
        select my_cells.user_key, favourites.poi_key, _fit.summable(2 / (4 + favourites.local_rank))
        from _fit.local_favourites as favourites
        inner join my_cells on favourites.cell = my_cells.cell
    ),

    nominees as (
        select user_key, poi_key, sum(weight) as weight
        from nominations
        group by user_key, poi_key
    ),

    visited as (
        select visits.user_key, visits.poi_key
        from _fit.visits
        semi join query_table(batch) as chosen on visits.user_key = chosen.user_key
    ),

    lengths as (
        select
            chosen.user_key,
            ceil(
                params.candidates * if(params.neighbours is null, 1, least(pow((chosen.places + 0.5) / 30, 0.6), 1))
            )::integer as length
        from query_table(batch) as chosen
        cross join _fit.params
    )

    select
        nominees.user_key,
        unnest(max_by(nominees.poi_key, _fit.sort_key(nominees.weight, nominees.poi_key), lengths.length)) as poi_key
    from nominees
    semi join _fit.offered on nominees.poi_key = offered.poi_key
    anti join visited on nominees.user_key = visited.user_key and nominees.poi_key = visited.poi_key
    inner join lengths on nominees.user_key = lengths.user_key
    group by nominees.user_key;
