-- Reads: _fit.answer, _fit.known_place, _fit.one_query
create or replace macro "similar"(place, $parameters) as table
    with the_query as (
        select asked.* replace (true as is_likeness, [known.poi_id] as recent_pois)
        from _fit.one_query(null, $arguments) as asked
        cross join _fit.known_place(place) as known
    )

    select answer.* exclude (query_id, user_id)
    from _fit.answer('the_query', null, $this_model) as answer
    order by answer.rank;

comment on macro table "similar" is -- noqa: PRS
'One row per place among the n most like this one, by shared visitors, kind and nearness.';
