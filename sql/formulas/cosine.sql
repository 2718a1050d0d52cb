-- Cosine similarity of two sets, from their sizes and how many members they share.
-- Reads: _fit.scaled
create macro _fit.cosine(shared, size_a, size_b) as _fit.scaled(shared, sqrt(size_a::double * size_b));
