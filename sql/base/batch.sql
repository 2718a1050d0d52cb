-- One row per user of a batch.
select unnest($user_keys::integer[]) as user_key;
