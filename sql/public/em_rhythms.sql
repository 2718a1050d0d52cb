-- Inputs: rhythm_rows
create or replace table em_rhythms as
select rhythm::integer as rhythm, slab_id::integer as slab_id, probability, weight
from rhythm_rows
order by rhythm, slab_id;

create index em_rhythms_rhythm on em_rhythms (rhythm);
comment on table em_rhythms is
'One row per rhythm and slab: Pr(slab | rhythm), and the share of places that follow the rhythm.';
