-- One row per place and visitor, up to the cap: the index that the search for similar users reads.
-- Reads: _fit.params, _fit.user_keys, _fit.users, _fit.visits
create table _fit.visitors as
with sampled as (
    select visits.poi_key, visits.user_key, visits.first_date, users.places
    from _fit.visits
    inner join _fit.users on visits.user_key = users.user_key
    inner join _fit.user_keys on visits.user_key = user_keys.user_key
    qualify
        row_number() over (partition by visits.poi_key order by users.places = 1, user_keys.sample_hash, visits.user_key)
        <= (select visitor_cap from _fit.params)
)

select poi_key, user_key, first_date, places
from sampled
order by poi_key, user_key;
