-- One row: whether this load brings a wall-clock time, whose instant may turn out to be another row's.
select count(*) > 0 as has_any from load_arrivals where is_new and is_wall_clock;
