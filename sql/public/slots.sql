-- Inputs: slot_parts
create or replace table slots as
select
    aspect::varchar as aspect,
    aspect_level::integer as aspect_level,
    slot::integer as slot,
    slot_name::varchar as slot_name,
    part::integer as part,
    part_label::varchar as part_label,
    stride::integer as stride
from slot_parts
order by aspect_level, slot;

comment on table slots is
'One row per aspect and slot: its part, or one-aspect slab. A slab_id is the sum of part * stride.';
