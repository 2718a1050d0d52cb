-- Inputs: iteration_rows
create or replace table em_iterations as
select
    stage::varchar as stage,
    iteration::integer as iteration,
    objective::double as objective,
    converged::boolean as converged
from iteration_rows
order by stage, iteration;

create index em_iterations_stage on em_iterations (stage);
comment on table em_iterations is 'One row per EM run and iteration: the log-likelihood with its smoothing prior.';
