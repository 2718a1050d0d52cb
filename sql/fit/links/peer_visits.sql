-- One row per user: their recent places as of the fit, the busiest first. It is what they pass on to their peers.
-- A refresh leaves it alone, so one user's refresh cannot change another's scores.
-- Reads: _fit.params, _fit.users, _fit.visits, place_totals
create table _fit.peer_visits as
select
    visits.user_key,
    max_by(visits.poi_key, _fit.sort_key(ln(place_totals.appeal), visits.poi_key), least(users.places, params.place_cap))
        as poi_keys
from _fit.visits
inner join place_totals on visits.poi_key = place_totals.poi_key
inner join _fit.users on visits.user_key = users.user_key
cross join _fit.params
where visits.recency <= params.place_cap
group by visits.user_key
order by visits.user_key;
