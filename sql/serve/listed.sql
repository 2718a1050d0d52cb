-- One row per request in `contexts` and place in its list.
-- Reads: _fit.model_named, _fit.ranked, _fit.scored, _fit.within_quotas
create macro _fit.listed(contexts, the_model) as table
    with varied as (
        select
            columns('^(query_id|user_id|n|near_lat|poi_id|name|category|latitude|longitude|km|act|tier|score|source)$')
        from _fit.scored(contexts, the_model)
        qualify
            max_per_category is null or category is null
            or row_number() over (
                partition by query_id, case when max_per_category is not null then _fit.main_category(category) end
                order by tier, score desc, poi_id
            ) <= max_per_category
    ),

    with_quotas as (
        select * from _fit.within_quotas(contexts, 'varied', the_model)
    )

    select
        query_id, user_id, rank, poi_id, score, source, name, category, latitude, longitude,
        case when near_lat is not null then km end as distance_km
    from _fit.ranked(if(_fit.model_named(the_model).time_layer like '%quotas', 'with_quotas', 'varied'));
