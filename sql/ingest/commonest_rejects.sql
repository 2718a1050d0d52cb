-- One row per common reason for rejection in one source, with its first line.
select reason, count(*) as rejected, min(line) as first_line, arg_min(content, line) as content
from load_rejects
where reading = $reading
group by reason
order by rejected desc, first_line asc
limit 3;
