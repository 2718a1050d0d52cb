-- Inputs: curve_rows
create or replace table tuning_curves as
select
    parameter::varchar as parameter,
    value::double as value,
    upper_value::double as upper_value,
    f1::double as f1,
    gain::double as gain,
    standard_error::double as standard_error
from curve_rows;

comment on table tuning_curves is
'One row per value tried for alpha, beta, phi or psi_range (value to upper_value): validation F1@5.';
