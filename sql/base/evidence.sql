-- One row per user of the batch and unvisited place that a peer, an outing or the map points to.
-- `u` and `s` are USG's U and S; the other sums feed mati_plus.
create macro _fit.evidence(batch, peers) as table
with weighed_peers as (
    select
        found.user_key,
        found.peer_key,
        _fit.steady(if(found.is_neighbour, _fit.cosine(found.shared, users.places, found.peer_places), 0)) as u,
        _fit.steady(coalesce(_fit.social(
            params.eta, found.friend_jaccard, _fit.jaccard(found.shared, users.places, found.peer_places)
        ), 0)) as s,
        _fit.steady(found.kinship * found.kinship) as kin,
        _fit.steady(found.fresh_kinship) as fresh_kin,
        _fit.steady(found.company) as company
    from query_table(peers) as found
    inner join _fit.users on found.user_key = users.user_key
    cross join _fit.params
),

mine as (
    select own.*, poi_keys.latitude, poi_keys.longitude, own.poi_key = users.home_key as is_home
    from _fit.own_visits(batch) as own
    inner join _fit.poi_keys on own.poi_key = poi_keys.poi_key
    inner join _fit.users on own.user_key = users.user_key
),

my_cells as (
    select distinct mine.user_key, _fit.cell_of(mine.latitude, mine.longitude, zooms.zoom) as cell
    from mine
    cross join range(3) as zooms (zoom)
    where mine.is_home or mine.recency = 1
),

votes as (
    select
        weighed.user_key, peer_visits.poi_key, weighed.u, weighed.s, weighed.kin, weighed.fresh_kin, weighed.company,
        0e0 as outing, 0e0 as fresh_outing, 0e0 as favourite
    from _fit.peer_visits
    inner join weighed_peers as weighed on peer_visits.user_key = weighed.peer_key
    union all
    select mine.user_key, outings.other_key, 0, 0, 0, 0, 0, _fit.steady(outings.strength),  _fit.steady(outings.strength * mine.freshness), 0
    from _fit.outings
    inner join mine on outings.poi_key = mine.poi_key
    union all
    select my_cells.user_key, favourites.poi_key, 0, 0, 0, 0, 0, 0, 0, _fit.steady(5 / (4 + favourites.local_rank))
    from _fit.local_favourites as favourites
    inner join my_cells on favourites.cell = my_cells.cell
),

sums as (
    select
        user_key,
        poi_key,
        sum(u) as u,
        sum(s) as s,
        sum(kin) as kin,
        sum(fresh_kin) as fresh_kin,
        sum(company) as company,
        sum(outing) as outing,
        sum(fresh_outing) as fresh_outing,
        sum(favourite) as favourite
    from votes
    group by user_key, poi_key
),

visited as (
    select visits.user_key, visits.poi_key
    from _fit.visits
    semi join query_table(batch) as chosen on visits.user_key = chosen.user_key
)

select sums.*
from sums
anti join visited on sums.user_key = visited.user_key and sums.poi_key = visited.poi_key;
