-- The rows of a batch, typed.
create macro _fit.typed_queries(query_rows) as table
    select
        query_id::bigint as query_id,
        user_id::varchar as user_id,
        try_cast(n as double) as n,
        model::varchar as model,
        visit_time::varchar as visit_time,
        near_lat::double as near_lat,
        near_lon::double as near_lon,
        radius_km::double as radius_km,
        from_json(categories::varchar, '["varchar"]') as categories,
        from_json(exclude_pois::varchar, '["varchar"]') as exclude_pois,
        from_json(only_pois::varchar, '["varchar"]') as only_pois,
        slab_id::integer as slab_id
    from query_table(query_rows);
