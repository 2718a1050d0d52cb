-- The hybrid gate: time counts only for a user whose mean Ψ lies in the range. A null range is empty.
create macro _fit.gate_opens(mean_psi, psi_range) as coalesce(
    round(mean_psi, 9) between psi_range[1] and psi_range[2], false
);
