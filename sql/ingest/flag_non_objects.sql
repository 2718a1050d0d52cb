-- Leaves one row per line of JSON that is not empty, with a flaw unless it is an object.
delete from load_cells where not regexp_matches(content, '\S');
update load_cells set flaw = 'the line is not a JSON object'
where flaw is null and not (regexp_matches(content, '^\s*\{') and json_valid(content));
