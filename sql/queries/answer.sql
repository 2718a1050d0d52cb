-- One row per query in `asked` and place in its list, under any model.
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

    lists as (
        select * from _fit.ranked('finals')
    )

    select * exclude (n, act, probability)
    from _fit.seated('requests', 'lists');
