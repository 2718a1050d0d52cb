-- One row: the key of a user, or null if the model does not know them.
select max(user_key) as user_key from _fit.user_keys where user_id = $user_id;
