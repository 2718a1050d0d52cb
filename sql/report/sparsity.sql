-- One row: how thin the log is. A cold-start user has fewer than 5 places, as in the evaluation's first segment.
with visits as (
    select distinct user_id, poi_id from checkins
),

by_user as (
    select user_id, count(*) as places from visits group by user_id
),

by_place as (
    select poi_id, count(*) as visitors from visits group by poi_id
)

select
    sum(places) / count(*) / (select count(*) from by_place) as density,
    avg((places < 5)::integer) as cold_users,
    (select avg((by_place.visitors = 1)::integer) from by_place) as lone_places
from by_user;
