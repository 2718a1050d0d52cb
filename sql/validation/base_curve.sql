-- One row per (alpha, beta) in `grid`: the mean F1@5 of usg.
-- Reads: trials, tuning_users
-- Inputs: grid
with hits as (
    select
        grid.alpha,
        grid.beta,
        trials.hidden,
        list_sum(max_by(
            trials.is_hit::integer,
            _fit.sort_key(_fit.usg(trials.u, trials.s, trials.g, grid.alpha, grid.beta), trials.poi_key),
            5
        )) as hits
    from trials
    semi join tuning_users using (user_key)
    cross join grid
    group by grid.alpha, grid.beta, trials.user_key, trials.hidden
)

select alpha, beta, sum(_fit.summable(_fit.f1(hits, 5, hidden))) / (select count(*) from tuning_users) as f1
from hits
group by alpha, beta
order by alpha, beta;
