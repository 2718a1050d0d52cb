-- Removes one row per rejected row that has the person's id as a field. Reasons hold no values.
delete from rejected_rows where list_contains(load_fields(content), $user_id);
