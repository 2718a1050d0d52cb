-- One row per query in `asked` and place in its list. All of the queries are for one model.
-- Reads: _fit.checked, _fit.in_context, _fit.listed, _fit.stops
create macro _fit.answer(asked, the_model, its_model_id := null) as table
    with requests as materialized (
        select * from _fit.checked(asked, the_model, its_model_id)
    ),

    stops as (
        select * from _fit.stops('requests')
    ),

    contexts as materialized (
        select * from _fit.in_context('requests', 'stops')
    )

    select * from _fit.listed('contexts', the_model);
