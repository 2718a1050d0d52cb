-- A friendship holds in both directions. Where SQL deleted one the other goes, and where it added one the other comes.
delete from friendships
where rowid in (
        select one.rowid
        from friendships as one
        anti join friendships as other on one.user_id = other.friend_id and one.friend_id = other.user_id
        semi join _data.relations on one.user_id = relations.user_id and one.friend_id = relations.friend_id
    );

insert into friendships select friend_id, user_id from friendships
except
select user_id, friend_id from friendships;

delete from _data.relations
where
    friend_id is not null
    and not exists (
        select 1 from friendships
        where friendships.user_id = relations.user_id and friendships.friend_id = relations.friend_id
    );

insert into _data.relations
select distinct 'SQL', user_id, friend_id from friendships anti join _data.relations using (user_id, friend_id);
