-- Removes one staged row per friendship with oneself.
delete from load_staged where reason is null and user_id = friend_id;
