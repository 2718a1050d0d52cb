-- One row per cell of a grid of two aspects, $down by $across, and slab that covers the cell. If $down is null the
-- grid is a single line. A cell has several slabs only where the model has further aspects.
-- Reads: slabs, slots
with parts as (
    select aspect, slot, slot_name, part, part_label, stride, max(part) over (partition by aspect) + 1 as part_count
    from slots
),

covered as (
    select parts.*, slabs.slab_id
    from parts
    inner join slabs on parts.part = slabs.slab_id // parts.stride % parts.part_count
)

select
    across.slab_id,
    coalesce(down.slot, 0) as y,
    across.slot as x,
    coalesce(down.slot_name, ' ') as y_name,
    across.slot_name as x_name,
    coalesce(down.part, 0) as y_part,
    across.part as x_part,
    coalesce(nullif(trim(concat_ws(' ', down.part_label, across.part_label)), ''), 'any time') as label
from covered as across
left join covered as down on across.slab_id = down.slab_id and down.aspect = $down
where across.aspect = $across
order by y, x, across.slab_id;
