-- The map cell, about 50 m wide, of a point. Its number is below those of cell_of and of the whole map.
create macro _fit.spot_of(latitude, longitude) as
-3 - floor((latitude + 91e0) * 2000e0)::bigint * 1048576 - floor((longitude + 181e0) * 2000e0)::bigint;
