select * from audience($place, $n, $model, $visit_time);
