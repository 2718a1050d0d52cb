-- One row per item of a JSON document. A lone object that wraps a list of objects, as GeoJSON does, gives the longest.
create or replace temp table load_cells as
with documents as materialized (
    select json as document
    from read_json_objects($path, format = 'unstructured', hive_partitioning = false, maximum_object_size = $size)
),

parts as (
    select unnest(flatten([document -> '$.*', document -> '$.*.*', document -> '$.*.*.*'])) as part
    from documents
    where
        (select count(*) from documents) = 1 and json_type(document) = 'OBJECT'
        -- One place or check-in may hold such a list too, but it has an id.
        and (
            json_exists(document, '$.features')
            or not regexp_matches(json_keys(document)::varchar, '(?i)\b(\w*(place|poi|venue|business|gmap)_?)?id\b')
        )
),

wrapped as (
    select arg_max(part, json_array_length(part)) as items from parts where json_type(part, '$[0]') = 'OBJECT'
),

items as (
    select
        unnest(
            case
                when json_type(document) = 'ARRAY' then document ->> '$[*]'
                else coalesce((select items ->> '$[*]' from wrapped), [document::varchar])
            end
        ) as content
    from documents
)

select row_number() over () as line, content, null::varchar as flaw from items;
