-- Stores the four tuned values where the formulas read them.
update _fit.params set alpha = $alpha, beta = $beta, phi = $phi, psi_range = $psi_range;
