-- One row per pair of slots of the aspect $aspect.
-- Reads: slot_similarity
select slot_a, slot_b, similarity, support, is_imputed
from slot_similarity
where aspect = $aspect;
