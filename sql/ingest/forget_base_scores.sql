-- Removes one row per outside score of the person.
delete from base_scores where user_id = $user_id;
