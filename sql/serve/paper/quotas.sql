-- One row per request under quotas whose user's act reaches the threshold, and kind of place (1 weekday,
-- -1 weekend, 0 neutral): its quota of the n (Eq. 13, 14), rounded by largest remainder. λ = 0.5 and ξ = 0.1.
-- Reads: _fit.leanings, _fit.model_named, _fit.params, _fit.users
create macro _fit.quotas(requests, the_model) as table
    with people as materialized (
        select users.user_key, users.user_id, users.places
        from _fit.users
        semi join query_table(requests) as request on users.user_key = request.user_key
    ),

    shares as (
        select
            request.query_id,
            request.n,
            kinds.kind,
            if(_fit.model_named(the_model).time_layer = 'weighted quotas', leanings.weighted, leanings.unweighted)
                as leaning,
            if(kinds.kind = 0, 0.1, greatest(kinds.kind * leaning + 0.5 - 0.1 / 2, 0)) as share
        from query_table(requests) as request
        inner join _fit.leanings('people') as leanings on request.user_id = leanings.user_id
        cross join (values (1), (-1), (0)) as kinds (kind)
        where round(abs(2 * leaning), 8) >= (select act_threshold from _fit.params)
    ),

    unrounded as (
        select
            shares.*, round(shares.n * shares.share / sum(shares.share) over (partition by shares.query_id), 7) as due
        from shares
    )

    select
        query_id,
        kind,
        floor(due) + (
            row_number() over (partition by query_id order by round(due % 1, 7) desc, kind = 0, kind desc)
            <= unrounded.n - sum(floor(due)) over (partition by query_id)
        )::integer as quota
    from unrounded;
