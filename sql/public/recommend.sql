-- Reads: _fit.answer, _fit.one_query
create or replace macro recommend(who, $parameters) as table
    with the_query as (
        select * from _fit.one_query(who, $arguments)
    )

    select answer.* exclude (query_id)
    from _fit.answer('the_query', model, $this_model) as answer
    order by answer.rank;

comment on macro table recommend is -- noqa: PRS
'One row per place among the best n for a user, or for a stranger if the user is null or unknown.';
