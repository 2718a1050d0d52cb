-- One row: the counts of one source.
select
    count(*) as rows_read,
    count(reason) as rejected,
    bool_or(is_zoneless) as has_zoneless,
    max(line) filter (reason is not null) as last_rejected
from load_staged
where reading = $reading;
