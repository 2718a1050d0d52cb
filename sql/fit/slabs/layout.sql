-- One row: the slabs as the list that slab_at reads.
-- Reads: slots
create table _fit.layout as
with by_aspect as (
    select aspect, aspect_level, list(part * stride order by slot) as offsets
    from slots
    group by aspect, aspect_level
)

select list({ 'aspect': aspect, 'offsets': offsets } order by aspect_level) as layout
from by_aspect;
