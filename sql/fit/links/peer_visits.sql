-- One row per user and place among their most recent, as of the fit: what they pass on to their peers.
-- A refresh leaves it alone, so one user's refresh cannot change another's scores.
-- The search for peers reads only the rows that are `is_sampled`: about visitor_cap of a busy place's.
-- Reads: _fit.offered, _fit.params, _fit.user_keys, _fit.users, _fit.visits, place_totals
create table _fit.peer_visits as
select
    visits.user_key,
    visits.poi_key,
    users.places,
    coalesce(not offered.is_over, false) as is_offered,
    user_keys.sample_hash / 18446744073709551616e0 <= params.visitor_cap / place_totals.visitors as is_sampled
from _fit.visits
inner join place_totals on visits.poi_key = place_totals.poi_key
inner join _fit.users on visits.user_key = users.user_key
inner join _fit.user_keys on visits.user_key = user_keys.user_key
left join _fit.offered on visits.poi_key = offered.poi_key
cross join _fit.params
where visits.recency <= params.place_cap
order by visits.user_key, visits.poi_key;
