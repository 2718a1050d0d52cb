-- Removes one row per friendship of the person and direction.
delete from friendships where user_id = $user_id or friend_id = $user_id;
