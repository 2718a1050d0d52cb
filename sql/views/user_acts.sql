create or replace view user_acts as
select
    users.user_id,
    variants.model,
    if(variants.model = 'usgt', leanings.weighted, leanings.unweighted)::double as avg_weekday,
    (-avg_weekday)::double as avg_weekend,
    abs(avg_weekday - avg_weekend)::double as act
from _fit.leanings('_fit.users') as leanings
inner join _fit.users on leanings.user_key = users.user_key
cross join (values ('usgt'), ('ubcft')) as variants (model);

comment on view user_acts is
'One row per user and model (usgt, ubcft): how far they lean to weekdays or weekends (Eq. 10-12).';
