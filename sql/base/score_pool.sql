-- One row per user of the batch and place in their pool, with its scores. mati_plus is the exponential of the weighted
-- signals, relative to the pool's mean: 3 says three times as likely as a typical place in the pool.
create macro _fit.score_pool(batch, peers) as table
with weights as (
    select user_key, list(weight order by position) as weights, list(loner_weight order by position) as loner_weights
    from _fit.signal_weights(batch)
    group by user_key
),

linear as materialized (
    select
        found.user_key,
        found.poi_key,
        found.ubcf::float as ubcf,
        _fit.usg(found.u, found.s, found.g, params.alpha, params.beta)::float as usg,
        _fit.steady(list_inner_product(
            list_value(*columns('^x_')), if(found.is_loner, weights.loner_weights, weights.weights)
        )) as total
    from _fit.signals(batch, peers) as found
    inner join weights on found.user_key = weights.user_key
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
    exp(least(greatest(linear.total - typical.total, -80), 80))::float as mati_plus,
    row_number() over (partition by linear.user_key order by mati_plus desc, linear.poi_key)::integer as position
from linear
inner join typical on linear.user_key = typical.user_key;
