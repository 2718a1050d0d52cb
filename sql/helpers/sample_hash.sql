-- A seeded draw for an id. Samples take the lowest, so they do not depend on row order.
create macro _fit.sample_hash(id, seed) as md5_number_lower(seed || ':' || id);
