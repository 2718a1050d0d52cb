-- One row per option, with its final score: the one scoring behind every way of asking.
-- A list runs by tier (scored by the model, only pooled, beyond the pool), then by score, then by poi_id.
-- Reads: _fit.layout, _fit.places, _fit.slab_at, _fit.with_probability
create macro _fit.final_scores(options) as table
    with described as (
        select
            option.query_id,
            option.user_id,
            option.user_key,
            option.timed_places,
            option.n,
            option.base,
            option.time_layer,
            option.poi_id,
            option.name,
            option.category,
            option.latitude,
            option.longitude,
            places.poi_key,
            places.timed_visitors,
            places.rhythm_mix,
            places.act,
            case when option.score > 0e0 then 0 when option.score = 0e0 then 1 else 2 end as tier,
            case when option.score > 0e0 and not option.by_popularity then option.model else 'popular' end as source,
            -- What the model does not score goes by popularity and nearness to the user's home. The small factors keep
            -- scores falling from tier to tier. A new place counts a trace of a visitor.
            case
                when option.score > 0e0 then option.score
                else coalesce(places.visitors, 0.01e0) * case
                        when option.by_popularity then 1e0
                        else (case when option.score = 0e0 then 1e-10 else 1e-16 end) * _fit.nearness(
                                coalesce(_fit.km(option.home, option.position), 20000e0)
                            )
                    end
            end as untimed_score,
            case
                when option.instant is null then option.slab_id
                else _fit.slab_at(coalesce(
                        timezone(option.timezone, option.instant),
                        timezone('UTC', option.instant) + to_minutes(places.utc_offset_minutes),
                        timezone(layout.default_timezone, option.instant)
                    ), layout.layout)
            end as slab_id
        from _fit.places
        right join query_table(options) as option on places.poi_id = option.poi_id
        cross join _fit.layout
    )

    select weighed.*, weighed.untimed_score * coalesce(weighed.probability, 1e0) as score
    from _fit.with_probability('described') as weighed;
