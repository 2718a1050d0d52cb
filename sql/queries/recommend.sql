-- One row per place in one list.
create or replace macro recommend(
    who, n := 10, model := null, visit_time := null, near_lat := null, near_lon := null, radius_km := null,
    categories := null, exclude_pois := null, only_pois := null
) as table
    with the_query as (
        select * from _fit.one_query(
                who, n, model, visit_time, near_lat, near_lon, radius_km, categories, exclude_pois, only_pois
            )
        where _fit.is_in_use($model_id)
    )

    select answer.* exclude (query_id)
    from _fit.answer('the_query') as answer
    order by answer.rank;
