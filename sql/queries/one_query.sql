-- One row: a query from the arguments of `recommend`.
create macro _fit.one_query(
    who, n := 10, model := null, visit_time := null, near_lat := null, near_lon := null, radius_km := null,
    categories := null, exclude_pois := null, only_pois := null
) as table
    select
        0 as query_id,
        _fit.id_text(who) as user_id,
        try_cast(n as double) as n,
        coalesce(model::varchar, 'mati_plus') as model,
        visit_time::varchar as visit_time,
        near_lat::double as near_lat,
        near_lon::double as near_lon,
        radius_km::double as radius_km,
        _fit.text_list(categories) as categories,
        _fit.text_list(exclude_pois) as exclude_pois,
        _fit.text_list(only_pois) as only_pois,
        null::integer as slab_id;
