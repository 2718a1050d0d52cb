-- One row: a box around `located`, without its outermost places, so that a misplaced one does not shrink the map.
select
    quantile_disc(latitude, 0.002) as south,
    quantile_disc(latitude, 0.998) as north,
    quantile_disc(longitude, 0.002) as west,
    quantile_disc(longitude, 0.998) as east
from located;
