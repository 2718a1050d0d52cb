-- The rows of scores_of_base, under the MATI layer if the model has it.
-- Reads: _fit.mati_layer, _fit.model_named, _fit.scores_of_base
create macro _fit.model_scores(requests, the_model) as table
    with bases as (
        select * from _fit.scores_of_base(requests, the_model)
    ),

    to_layer as materialized (
        select bases.query_id as list_id, request.user_key, bases.poi_id, bases.base_score as base
        from bases
        inner join query_table(requests) as request on bases.query_id = request.query_id
    ),

    layered as (
        select list_id as query_id, poi_id, score as base_score from _fit.mati_layer('to_layer')
        union all
        select list_id, poi_id, base from to_layer where base = 0
    )

    select * from query_table(if(_fit.model_named(the_model).time_layer = 'mati', 'layered', 'bases'));
