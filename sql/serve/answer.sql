-- One row per query in `asked` and place in its list, under any model.
-- Reads: _fit.checked, _fit.enough_options, _fit.final_scores, _fit.model_scores, _fit.ranked, _fit.within_quotas
create macro _fit.answer(asked) as table
    with requests as materialized (
        select * from _fit.checked(asked)
    ),

    scores as (
        select * from _fit.model_scores('requests')
    ),

    options as (
        select * from _fit.enough_options('requests', 'scores')
    ),

    finals as (
        select * from _fit.final_scores('options')
    ),

    with_quotas as (
        select * from _fit.within_quotas('requests', 'finals')
    )

    select query_id, user_id, rank, poi_id, score, source, name, category, latitude, longitude
    from _fit.ranked('with_quotas');
