-- One row per request in `contexts` and option that qualifies, with its tier and score under the model.
-- Only the CTE that is named gets planned.
-- Reads: _fit.model_named, _fit.model_scores, _fit.nominated, _fit.nominations, _fit.nominees, _fit.options
-- Reads: _fit.paper_scores, _fit.visit_scores
create macro _fit.scored(contexts, the_model) as table
    with scores as (
        select * from _fit.model_scores(contexts, the_model)
    ),

    nominations as (
        select * from _fit.nominations(contexts, 'scores')
    ),

    nominees as (
        select * from _fit.nominees('nominations')
    ),

    nominated as materialized (
        select * from _fit.nominated(contexts, 'nominees')
    ),

    options as (
        select * from _fit.options(contexts, 'nominated')
    ),

    by_visit as (
        select * from _fit.visit_scores(contexts, 'options', 'nominated')
    ),

    by_paper as (
        select * from _fit.paper_scores(contexts, 'options', the_model)
    )

    select * from query_table(if(_fit.model_named(the_model).time_layer = 'visit', 'by_visit', 'by_paper'));
