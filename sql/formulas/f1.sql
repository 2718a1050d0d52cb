-- F1 of one list of n places: the harmonic mean of hits / n and hits / hidden (Eq. 29).
create macro _fit.f1(hits, n, hidden) as 2e0 * hits / (n + hidden);
