-- One row: the first date such as 03/04/2012, and what all such dates say about the order of their parts.
with dates as (
    select
        line,
        checked_in_at::varchar as spelling,
        regexp_extract(
            checked_in_at::varchar,
            '^\s*(?:[A-Za-z]+,? )?(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?:\D|$)',
            ['head', 'mark', 'middle', 'tail']
        ) as part
    from load_incoming
    where flaw is null and regexp_matches(checked_in_at::varchar, '^\s*(?:[A-Za-z]+,? )?\d\d?[-/.]')
)

select
    min(line) as line,
    arg_min(spelling, line) as example,
    bool_or(try_cast(part.head as integer) between 13 and 31 and try_cast(part.middle as integer) <= 12) as day_first,
    bool_or(try_cast(part.middle as integer) between 13 and 31 and try_cast(part.head as integer) <= 12) as month_first,
    bool_and(part.mark = '.') as dotted,
    bool_and(length(part.head) = 2 and length(part.tail) = 2 and part.mark != '.') as may_be_year_first
from dates
where part.head != '';
