-- Adds one row for a person being forgotten. All rows share a salt, so that a load hashes each id once.
insert into _data.forgotten by name
select salts.salt, sha256(salts.salt || $user_id) as digest, now() as forgotten_at
from (select coalesce(min(salt), $new_salt) as salt from _data.forgotten) as salts;
