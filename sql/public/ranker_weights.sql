-- Reads: _fit.pool_signals
-- Inputs: ranker_rows
create or replace table ranker_weights as
select
    learnt.position::integer as position,
    pool_signals.signal,
    learnt.weight,
    learnt.activity_slope,
    learnt.loner_weight,
    pool_signals.meaning
from ranker_rows as learnt
inner join _fit.pool_signals on learnt.signal = pool_signals.signal
order by learnt.position;

comment on table ranker_weights is
'One row per signal of mati_plus: its weight, and how that moves with the user''s activity.';
