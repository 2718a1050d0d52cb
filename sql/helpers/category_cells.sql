-- What to add to a map cell's number to get that cell of one category. Of a path, the last name counts.
-- Reads: _fit.sample_hash
create macro _fit.category_cells(name) as
(1 + _fit.sample_hash(regexp_extract(name, '([^,]*),?$', 1), 0) % 4194304)::bigint * 1099511627776;
