-- One row per user and signal: the weight that mati_plus gives it for them. A loner shares no place with anyone,
-- so nothing learnt from others applies, and fixed weights put what is near first.
create macro _fit.signal_weights(signals) as table
select
    people.user_key,
    weights.position,
    weights.signal,
    if(people.is_loner, weights.loner_weight, weights.weight + weights.activity_slope * people.activity) as weight
from (select distinct user_key, activity, is_loner from query_table(signals)) as people
cross join ranker_weights as weights;
