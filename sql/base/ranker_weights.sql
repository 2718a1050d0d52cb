create or replace table ranker_weights as
select position::integer as position, signal::varchar as signal, weight, activity_slope, loner_weight
from ranker_rows
order by position;

comment on table ranker_weights is
'One row per signal of mati_plus: its weight, and how that moves with the user''s activity.';
