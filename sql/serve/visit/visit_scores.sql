-- One row per option that qualifies, with its score under mati_plus: the exponential of its weighted signals, over a
-- typical place's. With no time, point or returns, a user's pool keeps its stored scores, and the rest stay below them.
-- What is over, or rarely open then, is in a later tier, with a score small enough to keep the list in order.
-- Reads: _fit.visit_signals, _fit.with_weights
create macro _fit.visit_scores(contexts, options) as table
    with shaped as (
        select
            query_id,
            asker,
            signal_names,
            weights,
            typicals,
            list_inner_product(weights, typicals) as typical,
            asker = 'user' and not is_timed and not is_located as is_pool_first
        from _fit.with_weights(contexts)
    ),

    weighed as (
        select
            option.*,
            shaped.* exclude (query_id),
            list_value(*columns('^x_')) as signals,
            exp(greatest(least(list_inner_product(signals, shaped.weights) - shaped.typical, 80e0), -80e0)) as chance,
            2 * option.is_rarely_open::integer + option.is_over::integer as tier
        from _fit.visit_signals(options) as option
        inner join shaped on option.query_id = shaped.query_id
    )

    select
        *,
        case asker when 'stranger' then 'popular' when 'similar' then asker else model end as source,
        case
            when asker = 'stranger' then 'unknown user'
            when is_pool_first and base_score is null then 'outside the pool'
            else 'scored'
        end as status,
        null::double as probability,
        (case
            when not is_pool_first or least_pool_score is null then chance
            when base_score is not null then exp(x_pool_score)
            else 0.999e0 / (1e0 / chance + 1e0 / least_pool_score)
        end)::float as untiered_score,
        untiered_score * pow(1e-20, tier) as score
    from weighed;
