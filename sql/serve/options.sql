-- One row per request and place to score: its nominees, and if too few of them qualify, every other place that does.
-- A request that names its categories or places, or has a wide radius, always weighs every place that passes.
-- Reads: _fit.qualifying, pois
create macro _fit.options(requests, nominated) as table
    with supply as (
        select query_id, least(count(*), case when any_value(category) is not null then max_per_category end) as places
        from query_table(nominated)
        where qualifies and not is_rarely_open and not is_over
            and (base_score is not null or radius_km is null or model = $default_model)
        group by
            query_id, max_per_category, case when max_per_category is not null then _fit.main_category(category) end
    ),

    unfilled as (
        select request.*
        from query_table(requests) as request
        left join (select query_id, sum(places) as places from supply group by query_id) as found
            on request.query_id = found.query_id
        where request.visited <> 'only' and (
                coalesce(found.places, 0) < request.n or request.radius_km > 30e0
                or request.categories is not null or request.only_pois is not null
            )
    ),

    other_pairs as (
        select request.*, pois.*, 0::bigint as visits, false as has_checked_in, null::double as timely_visits
        from pois
        cross join unfilled as request
        -- DuckDB 1.5 cannot take an anti join inside a lateral one.
        left join
            query_table(nominated) as nominee
            on request.query_id = nominee.query_id and pois.poi_id = nominee.poi_id
        -- These cheap tests spare most places the full ones.
        where nominee.poi_id is null and case
                when request.near_lat is not null and not _fit.may_be_within(
                        pois.latitude, pois.longitude, request.near_lat, request.near_lon, request.radius_km
                    ) then false
                when request.only_pois is not null then list_contains(request.only_pois, pois.poi_id)
                when request.categories is not null
                    then _fit.has_category(
                            _fit.category_text(concat(pois.category, ',', pois.other_categories)), request.categories
                        )
                else true
            end
    )

    select * from query_table(nominated)
    union all by name
    select * from _fit.qualifying('other_pairs') where qualifies;
