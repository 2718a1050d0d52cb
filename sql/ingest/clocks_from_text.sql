-- One row per incoming row, with the clock that its written time shows and that clock's offset, if it has one.
-- The zone is split off first, because DuckDB's casts drop an offset or supply one without saying so.
create or replace temp macro load_is_iso(cell) as coalesce(
    regexp_full_match(cell::varchar, '\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d{1,6})?(Z|[-+]\d\d(:?\d\d)?)?'), false
);

create or replace temp macro load_clocks(date_order) as table
    with written as (
        select *, upper(trim(checked_in_at::varchar)) as spelling
        from load_incoming
        where not load_is_iso(checked_in_at)
    ),

    -- No weekday, commas or ordinals, and Twitter's trailing year moved before the hours.
    tidied as (
        select
            *,
            load_number(spelling) as number,
            translate(spelling, chr(160) || chr(8239) || '−', '  -') as in_ascii,
            regexp_replace(in_ascii, '^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? ', '') as without_weekday,
            regexp_replace(without_weekday, '(:\d\d),(\d+)', '\1.\2') as with_decimal_point,
            regexp_replace(with_decimal_point, '(\d)(ST|ND|RD|TH)\b', '\1') as without_ordinal,
            regexp_replace(without_ordinal, ',? AT |[,\s]+', ' ', 'g') as single_spaced,
            regexp_replace(single_spaced, '^([A-Z]{3} \d\d?) (\d\d:\S+(?: \S+)?) (\d{4})$', '\1 \3 \2') as date_first,
            regexp_replace(date_first, '^(\d{8})T(\d\d)(\d\d)(\d\d)', '\1 \2:\3:\4') as tidy
        from written
    ),

    split as (
        select
            *,
            regexp_extract(
                tidy,
                '^(.+?)(?:[ T](\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([AP]M)? ?(Z|UTC|GMT)?([-+][\d:]+)?(?: UTC)?)?$',
                ['date', 'hours', 'minutes', 'seconds', 'half', 'utc', 'zone']
            ) as part
        from tidied
    ),

    parsed as (
        select
            *,
            replace(regexp_replace(part.date, '[-/. ]+', '-', 'g'), 'SEPT-', 'SEP-') as dashed,
            case
                when regexp_full_match(dashed, '\d{4}-\d\d?-\d\d?') then try_cast(dashed as timestamp)
                when regexp_full_match(dashed, '\d{8}') then try_strptime(dashed, '%Y%m%d')
                when regexp_matches(dashed, '[A-Z]')
                    then try_strptime(dashed, ['%d-%b-%y', '%d-%b-%Y', '%d-%B-%Y', '%b-%d-%Y', '%B-%d-%Y', '%Y-%b-%d'])
                when date_order = 'dmy' then try_strptime(dashed, ['%d-%m-%y', '%d-%m-%Y'])
                when date_order = 'mdy' then try_strptime(dashed, ['%m-%d-%y', '%m-%d-%Y'])
                when date_order = 'ymd' then try_strptime(dashed, '%y-%m-%d')
            end as midnight,
            coalesce(try_cast(nullif(part.hours, '') as integer), 0) as hours,
            coalesce(try_cast(nullif(part.minutes, '') as integer), 0) as minutes,
            coalesce(try_cast(nullif(part.seconds, '') as double), 0) as seconds
        from split
    )

    select
        *,
        case
            when number is not null then coalesce(load_epoch(number), load_numeric_clock(number))
            when hours <= if(part.half = '', 23, 12) and minutes < 60 and seconds < 61
                then
                    midnight
                    + to_hours(case part.half when 'AM' then hours % 12 when 'PM' then hours % 12 + 12 else hours end)
                    + to_minutes(minutes) + to_microseconds(round(seconds * 1e6)::bigint)
        end as clock,
        case
            when load_epoch(number) is not null then 0
            when part.zone != '' then coalesce(load_zone_minutes(part.zone), 9999)
            when part.utc != '' then 0
        end as clock_offset
    from parsed
    union all by name
    -- Most times are spelled so, and need none of the above.
    select
        *,
        ltrim(substr(checked_in_at::varchar, 20), '.0123456789') as zone,
        try_cast(left(checked_in_at::varchar, strlen(checked_in_at::varchar) - strlen(zone)) as timestamp) as clock,
        case when zone in ('Z', '+00', '+00:00') then 0 when zone != '' then load_zone_minutes(zone) end as clock_offset
    from load_incoming
    where load_is_iso(checked_in_at);
