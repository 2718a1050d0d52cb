-- Adds one chunk of lines.
insert into load_cells select line, content, flaw from load_chunk;
