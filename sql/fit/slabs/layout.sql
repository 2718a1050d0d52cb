-- One row: the slabs as the list that slab_at reads, and the zone of a place that has none.
-- Reads: _fit.params, slots
create table _fit.layout as
with by_aspect as (
    select aspect, aspect_level, list(part * stride order by slot) as offsets
    from slots
    group by aspect, aspect_level
)

select
    list({ 'aspect': aspect, 'offsets': offsets } order by aspect_level) as layout,
    (select coalesce(params.default_timezone, 'UTC') from _fit.params) as default_timezone
from by_aspect;
