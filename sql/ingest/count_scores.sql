-- One row: how many scores are new, and how many were given with several values.
select count(*) filter (is_new) as added, count(*) filter (is_conflicting) as conflicts from load_scores;
