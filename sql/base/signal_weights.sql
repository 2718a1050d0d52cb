-- One row per user of the batch and signal: the weight that mati_plus gives it for them. A loner shares no place
-- with anyone, so nothing learnt from others applies, and fixed weights put what is near first.
create macro _fit.signal_weights(batch) as table
select
    chosen.user_key,
    weights.position,
    weights.signal,
    weights.weight + weights.activity_slope * chosen.activity as weight,
    weights.loner_weight
from query_table(batch) as chosen
cross join ranker_weights as weights;
