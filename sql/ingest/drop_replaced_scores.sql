-- Removes one row per stored score of a user whom this load names, unless the load repeats it.
delete from base_scores
where
    user_id in (select scores.user_id from load_scores as scores)
    and not exists (
        select 1 from load_scores as scores
        where scores.user_id = base_scores.user_id and scores.poi_id = base_scores.poi_id and not scores.is_new
    );
