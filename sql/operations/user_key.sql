select max(user_key) as user_key from _fit.user_keys where user_id = $user_id;
