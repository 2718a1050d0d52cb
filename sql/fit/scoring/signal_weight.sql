-- The weight that mati_plus gives a signal for one user, from its row of ranker_weights. It is linear, so it also gives
-- a total from three totals. A loner shares no place with anyone, so nothing learnt from others applies, and fixed
-- weights put what is near first.
create macro _fit.signal_weight(weight, activity_slope, loner_weight, activity, is_loner) as case
    when is_loner then loner_weight
    else weight + activity_slope * activity
end;
