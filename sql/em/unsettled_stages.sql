-- One row per EM run that stopped at the cap.
select stage from em_iterations group by stage having not bool_or(converged) order by stage;
