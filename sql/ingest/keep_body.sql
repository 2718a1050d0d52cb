-- Leaves one row per row of data, with a flaw if it has fewer fields than $needed, or fills more than $width.
delete from load_cells
where line < $first_line or content = $header or not regexp_matches(content, '[^\s\pZ\x1f]');

update load_cells
set flaw = 'the row has ' || load_width(content) || ' fields where ' || $width || ' are expected'
where
    flaw is null and load_width(content) != $width
    and (load_width(content) < $needed or load_width(regexp_replace(content, '[\s\x1f]+$', '')) > $width);
