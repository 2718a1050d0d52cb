-- Inputs: slot_pairs
create or replace table slot_similarity as
select
    aspect::varchar as aspect,
    slot_a::integer as slot_a,
    slot_b::integer as slot_b,
    similarity,
    support::bigint as support,
    is_imputed
from slot_pairs
order by all;

create index slot_similarity_aspect on slot_similarity (aspect);
comment on table slot_similarity is
'One row per aspect and pair of slots: how alike their visits are, over `support` users.';
