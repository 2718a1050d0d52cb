-- One row per user of the batch and place in their pool, with its scores. mati_plus is the exponential of the weighted
-- signals, relative to the pool's mean: 3 says three times as likely as a typical place in the pool.
-- Reads: _fit.params, _fit.signal_weight, _fit.signals, ranker_weights
create macro _fit.score_pool(batch, peers) as table
    with ranker as (
        select list(ranker_weights order by ranker_weights.position) as signals
        from ranker_weights
    ),

    weights as (
        select
            chosen.user_key,
            kinds.is_loner,
            list_transform(ranker.signals, lambda signal: _fit.signal_weight(signal, chosen.activity, kinds.is_loner))
                as weights
        from query_table(batch) as chosen
        cross join ranker
        cross join (values (false), (true)) as kinds (is_loner)
    ),

    linear as materialized (
        select
            found.user_key,
            found.poi_key,
            found.ubcf::float as ubcf,
            _fit.usg(found.u, found.s, found.g, params.alpha, params.beta)::float as usg,
            _fit.summable(list_inner_product(list_value(*columns('^x_')), weights.weights)) as total
        from _fit.signals(batch, peers) as found
        inner join weights on found.user_key = weights.user_key and found.is_loner = weights.is_loner
        cross join _fit.params
    ),

    typical as (
        select user_key, sum(total) / count(*) as total
        from linear
        group by user_key
    )

    select
        linear.user_key,
        linear.poi_key,
        linear.ubcf,
        linear.usg,
        exp(least(greatest(linear.total - typical.total, -80), 80))::float as mati_plus
    from linear
    inner join typical on linear.user_key = typical.user_key;
