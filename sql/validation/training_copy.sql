-- Fills an empty scratch catalogue from `split`. Models read only the training rows and the places that these name.
-- Reads: source_friendships, source_opening_hours, source_pois, split
create table checkins as select * exclude (is_hidden) from split where not is_hidden;
create table pois as select source_pois.* from source_pois semi join checkins using (poi_id);
create table friendships as
select *
from source_friendships
where user_id in (select checkins.user_id from checkins) or friend_id in (select checkins.user_id from checkins);
create table base_scores (user_id varchar, poi_id varchar, score double);
create schema _data;
create table _data.opening_hours as from source_opening_hours;
create table settings (name varchar, value varchar, origin varchar);

-- The truth is private to this connection: check-ins at places that are new to their user.
create temp table hidden_checkins as
select split.user_id, split.poi_id, split.checked_in_at, split.local_time
from split
anti join checkins on split.user_id = checkins.user_id and split.poi_id = checkins.poi_id
where split.is_hidden;

create temp table later_checkins as select user_id, poi_id, checked_in_at, local_time from split where is_hidden;

-- Every check-in, for the trail behind a hidden one.
create temp view whole_log as
select user_id, poi_id, checked_in_at, local_time from checkins
union all
select * from later_checkins;

drop table split;
