-- One row per line of the text file, sheet or query being read. flaw says why it could not be split into fields.
create or replace temp table load_cells (line bigint, content varchar, flaw varchar);
