-- Gives a key to each user or friend who has none.
insert into _fit.user_keys
with ids as (
    select user_id from checkins where run_id > $since
    union
    select user_id from friendships
)

select
    (select coalesce(max(user_key), 0) from _fit.user_keys) + row_number() over (order by ids.user_id) as user_key,
    ids.user_id,
    _fit.lot(ids.user_id, (select seed from _fit.params)) as lot
from ids
anti join _fit.user_keys on ids.user_id = user_keys.user_id
order by user_key;
