-- One row per request and place that its model's base scores. Only the CTE that is named gets planned.
-- Reads: _fit.model_named, _fit.outside_scores, _fit.pool_of
create macro _fit.scores_of_base(requests, the_model) as table
    with stored as (
        select * from _fit.pool_of(requests, _fit.model_named(the_model).base)
    ),

    loaded as (
        select * from _fit.outside_scores(requests)
    )

    select * from query_table(if(_fit.model_named(the_model).base = 'custom', 'loaded', 'stored'));
