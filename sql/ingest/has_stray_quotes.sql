-- One row: whether a quote of a TSV file was left open, or has joined rows.
select bool_or(starts_with(flaw, 'a quote') or (contains(content, chr(10)) and contains(content, chr(9)))) as is_stray
from load_cells;
