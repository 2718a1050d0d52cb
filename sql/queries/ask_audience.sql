-- The audience of one place.
select * from audience($place, $n, $model, $visit_time);
