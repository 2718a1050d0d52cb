-- Pearson correlation of two sets' membership vectors over a universe of that many members.
-- Reads: _fit.cosine
create macro _fit.pearson(shared, size_a, size_b, universe) as _fit.cosine(
    shared::double * universe - size_a::double * size_b,
    size_a::double * (universe - size_a),
    size_b::double * (universe - size_b)
);
