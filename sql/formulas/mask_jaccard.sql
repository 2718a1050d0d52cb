-- Jaccard index of two bit masks. Over a user's and a place's slabs it is Ψ (Eq. 17).
-- Reads: _fit.jaccard
create macro _fit.mask_jaccard(a, b) as _fit.jaccard(
    bit_count(a & b)::integer, bit_count(a)::integer, bit_count(b)::integer
);
