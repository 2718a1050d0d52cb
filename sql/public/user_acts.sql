-- Reads: _fit.leanings, _fit.models, _fit.users
create or replace view user_acts as
select
    leanings.user_id,
    models.model,
    if(models.time_layer = 'weighted quotas', leanings.weighted, leanings.unweighted)::double as avg_weekday,
    (-avg_weekday)::double as avg_weekend,
    abs(avg_weekday - avg_weekend)::double as act
from _fit.leanings('_fit.users') as leanings
inner join _fit.models on models.time_layer like '%quotas';

comment on view user_acts is
'One row per user and model (usgt, ubcft): how far they lean to weekdays or weekends (Eq. 10-12).';
