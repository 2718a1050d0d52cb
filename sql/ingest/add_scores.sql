-- Adds one row per new score.
insert into base_scores by name
select user_id, poi_id, score from load_scores where is_new order by user_id, poi_id;
