-- One row per other user whose scores may draw on the one in `gone`: their friends, and those who share a place.
-- Reads: _fit.friend_weights, _fit.peer_visits, _fit.visits
select user_key
from _fit.visits
where poi_key in (select peer_visits.poi_key from _fit.peer_visits semi join gone using (user_key))
union
select user_key from _fit.friend_weights where friend_key in (select gone.user_key from gone)
except
select user_key from gone;
