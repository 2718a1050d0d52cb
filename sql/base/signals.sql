-- One row per user of the batch and place in their pool: USG's three scaled parts, and each signal that
-- mati_plus weighs (x_...).
create macro _fit.signals(batch, peers) as table
    with raw as materialized (
        select found.*, places.* exclude (poi_key, poi_id, act, utc_offset_minutes)
        from _fit.places
        inner join _fit.evidence(batch, peers) as found on places.poi_key = found.poi_key
    ),

    -- How much likelier than the crowd the user is to be out in a rhythm's hours, with 5 pseudo-visits of the crowd.
    lifts as (
        select
            user_slabs.user_key,
            rhythms.rhythm,
            (sum(_fit.steady(user_slabs.share * rhythms.probability / crowd.share)) * chosen.places + 5)
            / (chosen.places + 5) as lift
        from _fit.user_slabs
        inner join query_table(batch) as chosen on user_slabs.user_key = chosen.user_key
        inner join _fit.crowd on user_slabs.slab_id = crowd.slab_id
        inner join em_rhythms as rhythms on user_slabs.slab_id = rhythms.slab_id
        group by user_slabs.user_key, rhythms.rhythm, chosen.places
    ),

    people as (
        select largest.*, chosen.slabs, tastes.lifts, chosen.activity
        from (
            select
                user_key,
                max(columns('^(u|s|kin|company|outing|visitors|trend|log_g|mean_log_km|nearest_km)$'))
            from raw
            group by user_key
        ) as largest
        inner join query_table(batch) as chosen on largest.user_key = chosen.user_key
        left join (select user_key, list(lift order by rhythm) as lifts from lifts group by user_key) as tastes
            on largest.user_key = tastes.user_key
    ),

    single as (
        select
            raw.user_key,
            raw.poi_key,
            raw.u as ubcf,
            _fit.scaled(raw.u, person.u) as u,
            _fit.scaled(raw.s, person.s) as s,
            _fit.geographic(raw.log_g, person.log_g) as g,
            person.activity,
            person.u + person.s + person.outing = 0 as is_loner,
            sqrt(_fit.scaled(raw.u, person.u)) as x_neighbours,
            ln(1 + 10 * raw.u) as x_neighbour_count,
            sqrt(_fit.scaled(raw.s, person.s)) as x_friends,
            sqrt(_fit.scaled(raw.kin, person.kin)) as x_kin,
            sqrt(_fit.scaled(raw.company, person.company)) as x_company,
            sqrt(_fit.scaled(raw.outing, person.outing)) as x_outings,
            -- A place with no coordinates counts as far away as the farthest one.
            ln(coalesce(raw.nearest_km, person.nearest_km, 0) + 0.02) as x_nearest_distance,
            coalesce(raw.mean_log_km, person.mean_log_km, 0) as x_mean_distance,
            sqrt(_fit.scaled(raw.visitors, person.visitors)) as x_popularity,
            sqrt(_fit.scaled(raw.trend, person.trend)) as x_trend,
            raw.repeat_rate as x_repeat_rate,
            raw.visitor_activity as x_visitor_activity,
            coalesce(raw.reach, 0) as x_reach,
            raw.newcomer_share as x_newcomer_share,
            raw.bustle as x_bustle,
            raw.block_bustle as x_block_bustle,
            coalesce(_fit.mask_jaccard(person.slabs, raw.slabs), 0) as x_psi,
            coalesce(ln(list_inner_product(person.lifts, raw.rhythm_mix)), 0) as x_rhythm_fit
        from raw
        inner join people as person on raw.user_key = person.user_key
    )

    -- A famous place needs less of a personal reason, so popularity may temper the other signals.
    select
        *,
        x_popularity * x_neighbours as x_popular_with_neighbours,
        x_popularity * x_kin as x_popular_with_kin,
        x_popularity * x_mean_distance as x_popular_and_far,
        x_popularity * x_rhythm_fit as x_popular_in_rhythm
    from single;
