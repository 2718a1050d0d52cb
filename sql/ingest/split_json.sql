-- One row per item of a JSON document. A lone object that wraps a list of objects, as GeoJSON does, gives the longest.
create or replace temp table load_cells as
with documents as materialized (
    select json as document
    from read_json_objects($path, format = 'unstructured', hive_partitioning = false, maximum_object_size = $size)
),

wrapped as (
    select arg_max(part.value, json_array_length(part.value)) as items
    from (select document from documents where (select count(*) from documents) = 1) as lone,
        json_each(lone.document) as part
    where
        json_type(lone.document) = 'OBJECT' and json_type(part.value, '$[0]') = 'OBJECT'
        -- One place or check-in may hold such a list too, but it has an id.
        and (
            part.key = 'features'
            or not regexp_matches(
                json_keys(lone.document)::varchar, '(?i)\b(\w*(place|poi|venue|business|gmap)_?)?id\b'
            )
        )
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
