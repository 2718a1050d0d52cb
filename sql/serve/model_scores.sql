-- One row per request and place that its model scores.
-- Reads: _fit.base_scores, _fit.mati_layer
create macro _fit.model_scores(requests) as table
    with bases as materialized (
        select
            found.query_id as list_id,
            request.user_key,
            found.poi_id,
            found.score as base,
            request.time_layer = 'mati' and not request.by_popularity and found.score > 0 as is_layered
        from _fit.base_scores(requests) as found
        inner join query_table(requests) as request on found.query_id = request.query_id
    ),

    to_layer as (
        select * from bases
        where is_layered
    )

    select list_id as query_id, poi_id, base as score
    from bases
    where not is_layered
    union all
    select list_id, poi_id, score
    from _fit.mati_layer('to_layer');
