-- Records which sources gave the scores of each user whom this load names.
delete from _data.relations
where friend_id is null and user_id in (select staged.user_id from load_staged as staged where staged.reason is null);

insert into _data.relations
select distinct readings.source, staged.user_id, null
from load_staged as staged
inner join _data.readings on staged.reading = readings.reading
where staged.reason is null;

create or replace temp table load_named as
select distinct poi_id from load_staged anti join pois using (poi_id) where reason is null;
