-- One row per user and recent place, as of the fit: what each user passes on to those who resemble them.
-- A refresh leaves it alone, so it cannot change the scores of anyone else.
select user_key, poi_key
from _fit.visits
where recency <= (select place_cap from _fit.params)
order by user_key, poi_key;
