-- Adds one row per rejected row that no earlier load has recorded.
insert into rejected_rows by name
select $run_id as run_id, rejects.file, rejects.line, rejects.reason, rejects.content
from load_rejects as rejects
anti join rejected_rows as known on rejects.content = known.content and rejects.reason = known.reason
order by rejects.reading, rejects.line;
