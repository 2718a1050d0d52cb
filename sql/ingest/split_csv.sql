-- One row per record of a UTF-8 text, with its first line, and its fields joined by chr(31).
-- chr(30) marks an empty line, and stands on both sides of the flaw of a line that an earlier pass rejected.
drop table if exists temp.load_csv_errors;
drop table if exists temp.load_csv_scans;
create or replace temp table load_cells as
with records as (
    select concat_ws(chr(31), *columns(*)) as text  -- noqa: PRS
    from
        read_csv(
            $path,
            columns = $columns, delim = $delimiter, quote = $quote, escape = $quote, comment = '', nullstr = chr(28),
            auto_detect = false, header = false, hive_partitioning = false, null_padding = true, parallel = false,
            max_line_size = $size, store_rejects = true, rejects_table = 'load_csv_errors',
            rejects_scan = 'load_csv_scans'
        )
),

measured as (
    select
        text,
        if(contains(text, chr(10)), len(string_split(text, chr(10))), 1) as height,
        if(starts_with(text, chr(30)), nullif(split_part(text, chr(30), 2), ''), null) as marked_flaw
    from records
)

select
    (sum(height) over (rows unbounded preceding) - height + 1)::bigint as line, -- noqa: PRS
    case
        when marked_flaw is not null then split_part(text, chr(30), 3)
        when contains(text, chr(30)) or contains(text, chr(0))
            then replace(replace(text, chr(30), ''), chr(0), chr(65533))
        else text
    end as content,
    if(contains(text, chr(0)), 'the line holds binary data', marked_flaw) as flaw
from measured;

-- One row per line that DuckDB rejected, the last first.
select line_byte_position - 1 as position, min(error_type::varchar) as kind
from load_csv_errors
group by line_byte_position
order by line_byte_position desc;
