-- Jaccard index of two sets, from their sizes and how many members they share.
-- Reads: _fit.scaled
create macro _fit.jaccard(shared, size_a, size_b) as _fit.scaled(shared, (size_a + size_b - shared)::double);
