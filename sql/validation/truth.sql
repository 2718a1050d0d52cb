-- One row per hidden first visit of a user whom the training rows know, for at most $most_users of them.
-- Reads: checkins, hidden_checkins
-- Inputs: $most_users
create or replace temp table truth as
with tested as (
    select user_id, count(*) as checkins, count(distinct poi_id) as places
    from checkins
    semi join hidden_checkins using (user_id)
    group by user_id
    order by _fit.sample_hash(user_id, -1), user_id
    limit $most_users
)

select
    tested.*,
    hidden_checkins.poi_id,
    min(hidden_checkins.local_time) as local_time,
    count(*) over (partition by tested.user_id) as hidden
from hidden_checkins
inner join tested on hidden_checkins.user_id = tested.user_id
group by tested.user_id, tested.checkins, tested.places, hidden_checkins.poi_id;
