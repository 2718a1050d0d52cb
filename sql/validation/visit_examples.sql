-- One row per held-out visit and nominee in a sample, with the signals that a query for that user and time would have.
-- The visited place is always kept. Another is kept with a `chance` that the learning undoes.
-- Reads: _fit.checked, _fit.favourites, _fit.in_context, _fit.nominated, _fit.nominations, _fit.nominees
-- Reads: _fit.one_query, _fit.places, _fit.score_pool, _fit.visit_signals, held_out_visits
-- Inputs: $share
with asked as (
    select
        plain.* replace (
            visit.query_id as query_id,
            visit.user_id as user_id,
            visit.local_time::varchar as visit_time,
            'include' as visited
        ),
        visit.weight
    from held_out_visits as visit
    cross join _fit.one_query(null) as plain
),

requests as materialized (
    select * from _fit.checked('asked', null)
),

contexts as materialized (
    select * from _fit.in_context('requests', 'held_out_stops')
),

scores as materialized (
    select contexts.query_id, pool.poi_id, pool.mati_plus::double as base_score
    from _fit.score_pool('trials') as pool
    inner join contexts on pool.user_key = contexts.user_key
),

drawn as materialized (
    select
        query_id, poi_id, max(chance) as chance, bool_or(is_hit) as is_hit, bool_or(is_hit or draw < chance) as is_kept
    from (
        select
            nominee.query_id,
            nominee.poi_id,
            nominee.age,
            nominee.poi_id = visit.poi_id as is_hit,
            hash(nominee.query_id, nominee.poi_id) / 18446744073709551616e0 as draw,
            least($share * case
                when nominee.age is not null then 3 + 20 * nominee.freshness
                when nominee.onward > 0 or nominee.moves > 0 then 10
                when (nominee.cell >= 0 and nominee.cell % 4 = 0) or nominee.base_score > 2 then 4
                when nominee.cell = -2 then 0.5
                else 1
            end, 1) as chance
        from _fit.nominations('contexts', 'scores') as nominee
        inner join held_out_visits as visit on nominee.query_id = visit.query_id
    )
    -- The user's own places tell their tastes, so they stay until the signals are known.
    where draw < chance or is_hit or age is not null
    group by query_id, poi_id
),

-- Nominating twice costs far less than summing the evidence for every nominee.
evidence as (
    select * from _fit.nominations('contexts', 'scores') semi join drawn using (query_id, poi_id)
),

sampled as materialized (
    select * from _fit.nominees('evidence') inner join drawn using (query_id, poi_id)
),

own as (
    select sampled.*, places.kind
    from sampled
    inner join _fit.places on sampled.poi_id = places.poi_id
),

kept as (
    select * from sampled where is_kept
),

options as (
    select * from _fit.nominated('contexts', 'kept')
)

select
    query_id,
    is_located,
    weight,
    is_hit,
    chance::float as chance,
    coalesce(cell >= 0 or moves > 0, false) as is_nearby,
    poi_id in (select favourites.poi_id from _fit.favourites where favourites.cell = -2) as is_famous,
    similarity is not null as is_linked,
    user_key is not null as has_pool,
    columns('^x_')::float
from _fit.visit_signals('contexts', 'options', 'own')
inner join (select query_id, is_located, weight, user_key from contexts) using (query_id)
where not is_rarely_open and not is_over
order by query_id, is_hit desc, poi_id;
