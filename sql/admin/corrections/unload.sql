-- Takes back all that the sources in `unloaded` stated. What another source has stated too stays.
create or replace temp table load_named as
select poi_id from _data.sightings semi join unloaded using (source)
union
select poi_id from _data.listings semi join unloaded using (source)
union
select poi_id from base_scores
where user_id in (select user_id from _data.relations semi join unloaded using (source) where friend_id is null);

delete from checkins
where rowid in (
        select stored.rowid
        from checkins as stored
        inner join _data.sightings
            on
                stored.user_id = sightings.user_id and stored.poi_id = sightings.poi_id
                and sightings.moment = load_moment(sightings.is_wall_clock, stored.checked_in_at, stored.local_time)
        where stored.poi_id in (select load_named.poi_id from load_named)
        group by stored.rowid
        having bool_and(sightings.source in (select unloaded.source from unloaded))
    );

create or replace temp table load_retracted as
select user_id, friend_id
from _data.relations
group by user_id, friend_id
having bool_and(source in (select unloaded.source from unloaded));

delete from friendships
using load_retracted as retracted
where friendships.user_id = retracted.user_id and friendships.friend_id = retracted.friend_id;

delete from base_scores
where user_id in (select retracted.user_id from load_retracted as retracted where retracted.friend_id is null);

delete from rejected_rows
using (select run_id, label from _data.readings semi join unloaded using (source)) as gone
where rejected_rows.run_id = gone.run_id and rejected_rows.file = gone.label;

delete from _data.sightings where source in (select unloaded.source from unloaded);
delete from _data.listings where source in (select unloaded.source from unloaded);
delete from _data.relations where source in (select unloaded.source from unloaded);
delete from _data.readings where source in (select unloaded.source from unloaded);
