select * from explain_score($who, $place, $model, $visit_time);
