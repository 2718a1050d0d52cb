-- Adds one row per rejected row of a source, with its fields between tabs.
insert into load_rejects
select staged.reading, $file as file, staged.line, staged.reason, replace(incoming.content, chr(31), chr(9)) as content
from load_staged as staged
inner join load_incoming as incoming on staged.line = incoming.line
where staged.reading = $reading and staged.reason is not null;
