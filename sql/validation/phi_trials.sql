-- One row per tuning user and φ in $phis: F1@5 with the gate open and with it shut, and their mean Ψ.
-- Reads: _fit.mati_parts, _fit.params, trials, tuning_users
-- Inputs: $phis
create or replace temp table phi_trials as
with bases as (
    select
        trials.* exclude (user_id),
        trials.user_key as list_id,
        _fit.usg(trials.u, trials.s, trials.g, params.alpha, params.beta)::float as base
    from trials
    semi join tuning_users using (user_key)
    cross join _fit.params
),

parts as (
    select parts.*, bases.poi_key, bases.hidden, bases.is_hit::integer as hit
    from _fit.mati_parts('bases') as parts
    inner join bases on parts.list_id = bases.list_id and parts.poi_id = bases.poi_id
    where parts.scaled_psi is not null
)

select
    list_id as user_key,
    grid.phi,
    mean_psi,
    _fit.f1(
        list_sum(max_by(hit, _fit.sort_key(_fit.mati(scaled_psi, scaled_depth, grid.phi), poi_key), 5)), 5, hidden
    ) as open_f1,
    _fit.f1(sum(hit) filter (base_rank <= 5), 5, hidden) as shut_f1
from parts
cross join unnest($phis::double[]) as grid (phi)
group by list_id, grid.phi, mean_psi, hidden;
