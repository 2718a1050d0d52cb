-- One row per value that was tried for the setting $parameter.
-- Reads: tuning_curves
select value, upper_value, f1, gain, standard_error
from tuning_curves
where parameter = $parameter
order by value, upper_value;
