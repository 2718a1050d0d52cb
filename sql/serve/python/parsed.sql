-- One row per query in a JSON array, as one_query would give it.
create macro _fit.parsed(queries) as table
    select query_id, user_id, slab_id, false as is_likeness, $typed_arguments
    from (select unnest(from_json(queries, $json_shape), max_depth := 2));
