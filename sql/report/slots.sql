-- One row per aspect and slot, from the coarsest aspect to the finest.
-- Reads: slots
select aspect, slot, slot_name, part, part_label
from slots
order by aspect_level, slot;
