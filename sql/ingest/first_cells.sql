-- One row for each of the first rows of a text or sheet that hold anything.
select line, content, flaw from load_cells where regexp_matches(content, '[^\s\pZ\x1f]') limit $count; -- noqa: AM09
