-- Adds one row per new friendship and direction.
insert into friendships by name
with edges as (
    select user_id, friend_id from load_staged where reason is null
    union
    select friend_id, user_id from load_staged where reason is null
)

select edges.user_id, edges.friend_id
from edges
anti join friendships as known on edges.user_id = known.user_id and edges.friend_id = known.friend_id
order by edges.user_id, edges.friend_id;
