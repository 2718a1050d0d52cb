-- One row per EM run and iteration: how much of the run's whole gain it had reached.
-- Reads: em_iterations
select
    stage,
    row_number() over (partition by stage order by iteration) as step,
    objective,
    coalesce((objective - min(objective) over run) / nullif(max(objective) over run - min(objective) over run, 0), 1)
        as progress,
    bool_or(converged) over run as converged
from em_iterations
window run as (partition by stage)
order by stage, iteration;
