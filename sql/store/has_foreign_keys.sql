-- One row: whether an analyst's table has a foreign key. Ours have none.
select count(*) > 0 as has_any
from duckdb_constraints()
where constraint_type = 'FOREIGN KEY';
