-- The weight that mati_plus gives a signal (a row of ranker_weights) for one user. A loner shares no place with anyone,
-- so nothing learnt from others applies, and fixed weights put what is near first.
create macro _fit.signal_weight(signal, activity, is_loner) as case
    when is_loner then signal.loner_weight
    else signal.weight + signal.activity_slope * activity
end;
