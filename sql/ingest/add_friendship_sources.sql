-- Adds one row per source and friendship that it has not stated before, in each direction.
insert into _data.relations
with edges as (
    select readings.source, staged.user_id, staged.friend_id
    from load_staged as staged
    inner join _data.readings on staged.reading = readings.reading
    where staged.reason is null
)

select source, user_id, friend_id from edges
union
select source, friend_id, user_id from edges
except
select source, user_id, friend_id from _data.relations;
