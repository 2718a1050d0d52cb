-- A seeded draw for an id. Samples take the lowest lots, so they do not depend on row order.
create macro _fit.lot(id, seed) as md5_number_lower(seed || ':' || id);
