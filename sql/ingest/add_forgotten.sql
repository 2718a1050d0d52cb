-- Adds one row for a person being forgotten, and one for each clock of their check-ins that are dated later.
-- All rows share a salt, so that a load hashes each id once.
insert into _data.forgotten by name
with secrets as (
    select $user_id as secret
    union
    select user_id || ' at ' || moment
    from (
        select user_id, moment from _data.sightings
        union all
        select user_id, unnest([local_time, load_utc_clock(checked_in_at)]) from checkins
    )
    where user_id = $user_id and moment > load_utc_clock(now())
)

select salts.salt, sha256(salts.salt || secrets.secret) as digest, now() as forgotten_at
from (select coalesce(min(salt), $new_salt) as salt from _data.forgotten) as salts
cross join secrets;
