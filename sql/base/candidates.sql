-- One row per user and place in their pool: the best by 0.8·U + 0.1·S, joined by the best by mati_plus's seed.
create macro _fit.candidates(evidence) as table
with largest as (
    select user_key, max(u) as u, max(s) as s, max(kin) as kin, max(outing) as outing, max(favourite) as favourite
    from query_table(evidence)
    group by user_key
),

standings as not materialized (
    select
        found.*,
        _fit.usg(_fit.scaled(found.u, largest.u), _fit.scaled(found.s, largest.s), 0, 0.1e0, 0.1e0) as base,
        _fit.standing(base, found.poi_key) as by_base,
        _fit.standing(
            base / 2 + _fit.scaled(found.kin, largest.kin) + _fit.scaled(found.outing, largest.outing)
            + _fit.scaled(found.favourite, largest.favourite) / 2,
            found.poi_key
        ) as by_seed
    from query_table(evidence) as found
    inner join largest on found.user_key = largest.user_key
),

cutoffs as (
    select
        standings.user_key,
        max(standings.by_base, params.candidates)[-1] as least_base,
        max(standings.by_seed, params.candidates)[-1] as least_seed
    from standings
    cross join _fit.params
    group by standings.user_key
)

select standings.* exclude (base, by_base, by_seed)
from standings
inner join cutoffs on standings.user_key = cutoffs.user_key
where standings.by_seed >= cutoffs.least_seed or (standings.base > 0 and standings.by_base >= cutoffs.least_base);
