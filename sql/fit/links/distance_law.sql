-- One row: Pr(km) = a·km^b, by log-log least squares on the distances between pairs of one user's places,
-- in 1 km bins without the first. Both are null where there are too few bins.
-- Reads: _fit.params, _fit.poi_keys, _fit.user_keys, _fit.users, _fit.visits
create table _fit.distance_law as
with sampled_users as (
    select users.user_key
    from _fit.users
    inner join _fit.user_keys on users.user_key = user_keys.user_key
    qualify row_number() over (order by user_keys.sample_hash)
        <= if((select neighbours from _fit.params) > 0, 5000, 2147483647)
),

located as (
    select visits.user_key, visits.poi_key, poi_keys.position
    from _fit.visits
    inner join _fit.poi_keys on visits.poi_key = poi_keys.poi_key
    semi join sampled_users on visits.user_key = sampled_users.user_key
    where poi_keys.latitude is not null and visits.recency <= (select distance_cap from _fit.params)
),

bins as (
    select floor(_fit.km(a.position, b.position)) as km, count(*) / sum(count(*)) over () as share
    from located as a
    inner join located as b on a.user_key = b.user_key and a.poi_key < b.poi_key
    group by km
)

select
    round(exp(regr_intercept(ln(share), ln(km) order by km)), 12) as a,
    round(regr_slope(ln(share), ln(km) order by km), 9) as b
from bins
where km >= 1
having count(*) >= 2
union all
select null, null
order by b
limit 1;
