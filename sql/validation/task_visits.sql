-- One row per held-out visit that a task asks for, with the position of the check-in before it. `here` and `stranger`
-- take the first visits that came within six hours of that, and the two `next` tasks take any.
-- Reads: held_out_visits, source_pois
-- Inputs: $task
create or replace temp table task_visits as
select visit.*, before.latitude, before.longitude
from held_out_visits as visit
left join source_pois as before on visit.before_id = before.poi_id
where $task like 'next%' or (visit.is_located and not visit.is_return and before.latitude is not null);
