-- Removes one row per check-in of the person.
delete from checkins where user_id = $user_id;
