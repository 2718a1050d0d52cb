-- One row per request for usgt or ubcft whose user's act reaches the threshold, and kind of place (1 weekday,
-- -1 weekend, 0 neutral): its seats among the n (Eq. 13, 14), rounded by largest remainder. λ = 0.5 and ξ = 0.1.
create macro _fit.seats(requests) as table
    with by_quota as (
        select request.query_id, request.user_key, request.n, request.model
        from query_table(requests) as request
        where request.model in ('usgt', 'ubcft')
    ),

    shares as (
        select
            by_quota.query_id,
            by_quota.n,
            kinds.kind,
            if(by_quota.model = 'usgt', leanings.weighted, leanings.unweighted) as leaning,
            if(kinds.kind = 0, 0.1, greatest(kinds.kind * leaning + 0.5 - 0.1 / 2, 0)) as share
        from by_quota
        inner join _fit.leanings('by_quota') as leanings on by_quota.user_key = leanings.user_key
        cross join (values (1), (-1), (0)) as kinds (kind)
        where round(abs(2 * leaning), 8) >= (select act_threshold from _fit.params)
    ),

    quotas as (
        select
            shares.*, round(shares.n * shares.share / sum(shares.share) over (partition by shares.query_id), 7) as quota
        from shares
    )

    select
        query_id,
        kind,
        floor(quota) + (
            row_number() over (partition by query_id order by round(quota % 1, 7) desc, kind = 0, kind desc)
            <= quotas.n - sum(floor(quota)) over (partition by query_id)
        )::integer as seats
    from quotas;
