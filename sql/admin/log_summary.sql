-- One row: how much data there is to learn from.
select
    count(*) as checkins,
    count(distinct user_id) as users,
    count(distinct poi_id) as places,
    (select count(*) // 2 from friendships) as friendships,
    (select count(latitude) from pois) as located_places
from checkins;
