-- The USG score, Prν(l|u), from its three scaled parts (Ye et al.).
create macro _fit.usg(u, s, g, alpha, beta) as greatest(1 - alpha - beta, 0) * u + alpha * s + beta * g;
