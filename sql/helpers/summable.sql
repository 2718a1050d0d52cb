-- x on a grid of 2^-32. Sums of such values are exact below 2^21, so they cannot vary with row order or threads.
create macro _fit.summable(x) as (x::double + 1572864e0) - 1572864e0;
