-- The slab of a local time. Each aspect of the layout maps its slots to their part of the slab's id.
-- Reads: _fit.slot_at
create macro _fit.slab_at(local_time, layout) as list_sum(
    list_transform(layout, lambda part: part.offsets[_fit.slot_at(part.aspect, local_time) + 1])
)::integer;
