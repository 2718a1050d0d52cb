-- Everyone's list, narrowed to one place.
-- Reads: _fit.all_options, _fit.checked, _fit.final_scores, _fit.is_in_use, _fit.known_place, _fit.model_scores
-- Reads: _fit.one_query, _fit.poi_keys, _fit.pool, _fit.ranked, _fit.users, base_scores
create or replace macro audience(place, n := 10, model := null, visit_time := null) as table
    with the_query as (
        select * from _fit.one_query(null, n, model, visit_time)
        where _fit.is_in_use($this_model)
    ),

    the_place as materialized (
        select * from _fit.known_place(place)
    ),

    everyone as (
        select the_query.* replace (users.user_key as query_id, users.user_id as user_id)
        from _fit.users
        cross join the_query
    ),

    requests as materialized (
        select * from _fit.checked('everyone')
    ),

    -- Only users with the place in their pool, or in their outside scores, need scoring.
    interested as materialized (
        select requests.*
        from requests
        where
            requests.user_key in (
                select pool.user_key
                from _fit.pool
                inner join _fit.poi_keys on pool.poi_key = poi_keys.poi_key
                semi join the_place on poi_keys.poi_id = the_place.poi_id
            )
            or requests.user_id in (select base_scores.user_id from base_scores semi join the_place using (poi_id))
    ),

    scores as (
        select * from _fit.model_scores('interested')
    ),

    options as (
        select * from _fit.all_options('requests', 'scores', 'the_place')
    ),

    finals as (
        select * replace (0 as query_id, (source = 'popular')::integer as tier) from _fit.final_scores('options')
    )

    select poi_id, rank, user_id, score, source
    from _fit.ranked('finals')
    order by rank;

comment on macro table audience is -- noqa: PRS
'One row per user among the n, of those who have not been there, for whom a place scores highest.';
