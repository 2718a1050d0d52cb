-- x as a share of the largest x, and 0 if that is 0. The trace spares a branch in the hottest loops.
create macro _fit.scaled(x, largest) as x / (largest + 1e-300);
