-- Conversions that the other statements share. They are temporary, so the file never stores them.
create or replace temp macro load_text(cell) as nullif(nullif(trim(cell::varchar), ''), '\N');

-- Exports spell a missing id or number in many ways. A name may be any of them.
create or replace temp macro load_value(cell) as case
    when
        trim(cell::varchar) not in (
            '', '\N', 'NULL', 'null', 'NaN', 'nan', 'NA', 'N/A', 'n/a', '<NA>', '#N/A', '#REF!', '#VALUE!', '#DIV/0!'
        )
        then trim(cell::varchar)
end;

-- A list of categories, or the text that Python or JSON makes of one, as 'Bars, Nightlife'.
create or replace temp macro load_categories(cell) as nfc_normalize(case
    when load_text(cell) like '[%]' and try_cast(cell::varchar as varchar[]) is not null
        then load_text(array_to_string(try_cast(cell::varchar as varchar[]), ', '))
    else load_text(cell)
end);

-- The number of fields in a row of load_cells.
create or replace temp macro load_width(content) as strlen(content) - strlen(replace(content, chr(31), '')) + 1;

-- Bytes as text, spelled as cells.as_text spells them.
create or replace temp macro load_bytes(cell) as
if(regexp_full_match(try(decode(cell)), '\PC*'), try(decode(cell)), lower(hex(cell)));

-- The middle of a geometry along axis 1 (longitude) or 2, from WKT, WKB in hex, or GeoJSON's coordinates.
-- MySQL puts four bytes before its WKB.
create or replace temp macro load_shape(cell) as case
    when contains(cell, '(') then cell
    when contains(cell, ',') then replace(cell, ',', ' ')
    when regexp_full_match(cell, '[[:xdigit:]]{42,}')
        then try(st_geomfromwkb(unhex(regexp_replace(cell, '^.{8}(0101000000.{32})$', '\1'))))::varchar
end;
create or replace temp macro load_axis(cell, axis) as
try_cast(regexp_extract_all(load_shape(cell), '(-?\d[\d.eE+-]*) +(-?\d[\d.eE+-]*)(?: +[\d.eE+-]+)*', axis) as double[]);
create or replace temp macro load_middle(cell, axis) as
(list_min(load_axis(cell::varchar, axis)) + list_max(load_axis(cell::varchar, axis))) / 2;

create or replace temp macro load_is_blank(cell) as
coalesce(isnan(try_cast(cell as double)), load_value(cell) in ('-', 'None'), true);

-- A 32-bit float goes through text, so that 40.72 stays 40.72.
create or replace temp macro load_number(cell) as nullif(
    coalesce(
        if(typeof(cell) = 'FLOAT', null, try_cast(cell as double)),
        try_cast(translate(cell::varchar, ',−°' || chr(160), '.-') as double)
    ),
    'nan'::double
);

create or replace temp macro load_whole_number(cell) as regexp_replace(cell::varchar, '^\s*(-?\d{1,15})\.0+\s*$', '\1');
create or replace temp macro load_whole_decimal(cell) as regexp_replace(cell::varchar, '\.0+$', '');

create or replace temp macro load_is_rounded(id) as
contains(id, '.') and regexp_full_match(id, '\d\.\d+[eE](\+\d+|[12]\d)|\d{16,}\.0');

create or replace temp macro load_flag(cell) as case
    when lower(trim(cell::varchar)) in ('true', 't', 'yes', 'y', '1', '01', '1.0', 'open', 'active') then true
    when lower(trim(cell::varchar)) in ('false', 'f', 'no', 'n', '0', '00', '0.0', 'closed', 'inactive') then false
end;

-- Whether a closing date, a flag or a status says that a place has closed. 'Closed ⋅ Opens 9AM' says nothing.
create or replace temp macro load_is_closed(cell) as case
    when regexp_matches(cell::varchar, '^\s*\d{4}-\d\d-\d\d')
        then try_cast(trim(cell::varchar)[:10] as date) <= current_date
    when
        regexp_full_match(trim(cell::varchar), '(?i)((permanent|temporari)ly.)?closed(.(permanent|temporari)ly)?')
        then true
    when lower(trim(cell::varchar)) in ('open', 'operational', 'active') then false
    when lower(trim(cell::varchar)) = 'inactive' then true
    else load_flag(cell)
end;

-- +05:30, +0530 or +05 as minutes.
create or replace temp macro load_zone_minutes(zone) as if(zone[1] = '-', -1, 1) * (
    60 * try_cast(regexp_extract(zone, '^[-+](\d\d?):?(\d\d)?$', 1) as integer)
    + coalesce(try_cast(regexp_extract(zone, '^[-+](\d\d?):?(\d\d)?$', 2) as integer), 0)
);

create or replace temp macro load_offset(cell) as case
    when regexp_full_match(trim(cell::varchar), '[-+](\d\d?:\d\d|[01]\d\d\d)')
        then load_zone_minutes(trim(cell::varchar))
    else load_number(cell)
end;

create or replace temp macro load_date_and_time(day, hours) as
regexp_replace(trim(day::varchar), ' 00:00:00$', '') || ' ' || load_value(hours);

-- From 1980 on, epochs in seconds, milliseconds, microseconds and nanoseconds have ranges that do not overlap.
create or replace temp macro load_epoch(number) as make_timestamp(
    case
        when number between 3e8 and 1e10 then round(number * 1e6)
        when number between 3e11 and 1e13 then round(number * 1e3)
        when number between 3e14 and 1e16 then number
        when number between 3e17 and 9e18 then round(number / 1e3)
    end::bigint
);

-- Numbers that are wall-clock times: a spreadsheet's count of days, 20120403 or 20120403180009.
create or replace temp macro load_numeric_clock(number) as case
    when number between 29221 and 73050 then timestamp '1899-12-30' + to_seconds(round(number * 86400))
    when number between 1e7 and 1e8 then try_strptime(number::bigint::varchar, '%Y%m%d')
    when number between 1e13 and 1e14 then try_strptime(number::bigint::varchar, '%Y%m%d%H%M%S')
end;

-- A count of days from 1904, as some workbooks have, as the usual count from 1900.
create or replace temp macro load_days_from_1904(cell) as
if(load_number(cell) < 73050, (load_number(cell) + 1462)::varchar, cell);

-- Between an instant and its UTC clock by arithmetic, since a cast would go through the calendar library.
create or replace temp macro load_utc_clock(instant) as make_timestamp(epoch_us(instant));
create or replace temp macro load_utc_instant(clock) as make_timestamptz(epoch_us(clock));

create or replace temp macro load_default_zone() as (
    select max(stored.value::json ->> '$') from settings as stored where stored.name = 'default_timezone'
);

create or replace temp macro load_local_time(instant, place_zone, offset_minutes, default_zone) as case
    when place_zone is not null then timezone(place_zone, instant)
    when offset_minutes is not null then load_utc_clock(instant) + to_minutes(offset_minutes)
    else timezone(default_zone, instant)
end;

-- A plain median of points on both sides of longitude 180 could lie half a world away.
create or replace temp macro load_median_longitude(longitude) as
if(max(longitude) - min(longitude) > 180, quantile_disc(longitude, 0.5), median(longitude));

-- Whatever could be a field of a rejected row, which may never have been split rightly.
create or replace temp macro load_fields(content) as flatten([
    regexp_split_to_array(trim(content), ' *\t *'),
    regexp_split_to_array(content, '"'),
    regexp_split_to_array(content, ' *[\t\n,;|"] *'),
    regexp_split_to_array(content, '(\.0+)?(":|[\s,;|"{}\[\]]|$)')
]);

-- A check-in's time as a source would state it: its wall clock, or its UTC clock.
create or replace temp macro load_moment(is_wall_clock, checked_in_at, local_time) as
if(is_wall_clock, local_time, load_utc_clock(checked_in_at));

-- What a forgotten id, or a forgotten check-in, is remembered by.
create or replace temp macro load_digest(secret) as sha256((select min(salt) from _data.forgotten) || secret);

-- One row per row of `places` and fact, as _data.listings spells it. The fact poi_id says that the place exists.
create or replace temp macro load_facts(places) as table
    select
        * exclude (
            name, category, latitude, longitude, timezone, is_active, is_public, opening_hours, other_categories
        ),
        unnest([
            'poi_id', 'name', 'category', 'position', 'timezone', 'is_active', 'is_public', 'opening_hours',
            'other_categories'
        ]) as fact,
        unnest([
            poi_id, name, category, latitude || ' ' || longitude, timezone, is_active::varchar, is_public::varchar,
            opening_hours, other_categories
        ]) as value
    from query_table(places);

-- A blank cell states nothing.
create or replace temp macro load_is_news(stated, known) as stated is not null and (stated is distinct from known);

-- An edit may have blanked a fact, so a null that is listed still counts.
create or replace temp macro load_listed_or(facts, fact, sighted) as
if(map_contains(facts, fact), facts[fact], sighted);
