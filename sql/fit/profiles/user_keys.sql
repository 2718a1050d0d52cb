-- One row per user or friend: an integer key. A fit numbers them in id order, so a tie broken on a key is broken on
-- the id. A refresh adds those who have none.
-- Reads: _fit.params, checkins, friendships
-- Inputs: $since
create table if not exists _fit.user_keys (user_key integer, user_id varchar, sample_hash ubigint);

insert into _fit.user_keys
with ids as (
    select user_id from checkins where run_id > $since
    union
    select user_id from friendships
)

select
    (select coalesce(max(user_key), 0) from _fit.user_keys) + row_number() over (order by ids.user_id) as user_key,
    ids.user_id,
    _fit.sample_hash(ids.user_id, (select seed from _fit.params)) as sample_hash
from ids
anti join _fit.user_keys on ids.user_id = user_keys.user_id
order by user_key;
