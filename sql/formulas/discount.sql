-- What a hit at this rank adds to discounted cumulative gain.
create macro _fit.discount(rank) as 1 / log2(rank + 1);
