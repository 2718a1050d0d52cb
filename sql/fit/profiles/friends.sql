-- One row per user and friend, up to the cap, with the size of the user's whole circle.
-- Reads: _fit.params, _fit.user_keys, friendships
create or replace table _fit.friends as
select
    mine.user_key,
    theirs.user_key as friend_key,
    count(*) over (partition by mine.user_key)::integer as circle
from friendships
inner join _fit.user_keys as mine on friendships.user_id = mine.user_id
inner join _fit.user_keys as theirs on friendships.friend_id = theirs.user_id
qualify
    row_number() over (partition by mine.user_key order by theirs.sample_hash, theirs.user_key)
    <= (select friend_cap from _fit.params)
order by mine.user_key, friend_key;
