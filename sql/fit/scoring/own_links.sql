-- One row per link from a place of the users to score.
-- Reads: _fit.place_links, _fit.visits
-- Inputs: scored_users
select poi_key, other_key, similarity, onward + back as moves
from _fit.place_links
where poi_key in (select visits.poi_key from _fit.visits semi join scored_users using (user_key));
