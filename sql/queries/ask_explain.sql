-- The explanation of one score.
select * from explain_score($who, $place, $model, $visit_time);
