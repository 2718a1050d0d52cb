-- One row per (phi, low, high) in `grid`: the mean F1@5 of mati, and its paired gain over usg with a standard error.
-- Reads: phi_trials, tuning_users
-- Inputs: grid
with gated as (
    select
        grid.*,
        _fit.summable(coalesce(trial.shut_f1, 0)) as shut_f1,
        if(_fit.gate_opens(trial.mean_psi, [grid.low, grid.high]), _fit.summable(trial.open_f1 - trial.shut_f1), 0)
            as gain
    from tuning_users
    cross join grid
    left join phi_trials as trial on tuning_users.user_key = trial.user_key and grid.phi = trial.phi
)

select
    phi,
    low,
    high,
    sum(shut_f1 + gain) / count(*) as f1,
    sum(gain) / count(*) as gain,
    round(stddev_samp(gain) / sqrt(count(*)), 9) as standard_error
from gated
group by phi, low, high
order by phi, high - low, low;
