-- The MATI score, from Ψ and depth each scaled by the user's maximum (Eq. 16).
create macro _fit.mati(psi, depth, phi) as phi * psi + (1 - phi) * depth;
