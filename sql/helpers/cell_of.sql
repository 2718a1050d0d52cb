-- The map cell of a point. Cells are about 400 m wide at zoom 0, 3 km at zoom 1 and 28 km at zoom 2.
-- All places without coordinates share one cell.
create macro _fit.cell_of(latitude, longitude, zoom) as coalesce(
    (
        floor((latitude + 91) / (0.004e0 * (1 << 3 * zoom)))::bigint * 131072
        + floor((longitude + 181) / (0.004e0 * (1 << 3 * zoom)))::bigint
    ) * 4 + zoom,
    -1
);
