-- One row per signal of the pool's ranker. To add one, give it a row here and a column x_NAME in the macro below.
-- A meaning names a quantity, since either more or less of it may lift a place. An ablation drops a group at a time.
-- Learning starts from the prior, and is drawn back to it. See signal_weight for loners.
-- Reads: _fit.crowd, _fit.evidence, _fit.places, _fit.user_slabs, em_rhythms
create view _fit.pool_signals (signal, groups, prior, loner_weight, meaning) as
values
('neighbours', ['similar users'], 1e0, 0e0, 'visits by similar users'),
('neighbour_votes', ['similar users'], 0, 0, 'visits by similar users, unscaled'),
('friends', ['friends'], 0.5, 0, 'visits by friends'),
('kin', ['similar users'], 0.5, 0, 'visitors shared with their places'),
('company', ['similar users'], 0, 0, 'visits by people they crossed paths with'),
('outings', ['outings'], 0.5, 0, 'outings shared with their places'),
('nearest_distance', ['distance'], -0.2, -2, 'distance to their nearest place'),
('mean_distance', ['distance'], -0.2, 0, 'mean distance to their places'),
('popularity', ['popularity'], 0.5, 0.5, 'number of visitors'),
('trend', ['popularity'], 0.5, 0, 'number of recent visitors'),
('repeat_rate', ['who visits'], 0, 0, 'share of visitors who return'),
('visitor_activity', ['who visits'], 0, 0, 'how active its visitors are'),
('reach', ['who visits'], 0, 0, 'how far its visitors travel'),
('light_visitors', ['who visits'], 0, 0, 'how few other places its visitors have'),
('bustle', ['bustle'], 0, 0, 'how busy its district is'),
('block_bustle', ['bustle'], 0, 0, 'how busy its block is'),
('psi', ['time'], 0, 0, 'overlap of slabs'),
('rhythm_fit', ['time'], 0, 0, 'fit of its rhythm to their times'),
('popular_with_neighbours', ['products', 'popularity', 'similar users'], 0, 0, 'popularity with similar users'),
('popular_with_kin', ['products', 'popularity', 'similar users'], 0, 0, 'popularity with shared visitors'),
('popular_and_far', ['products', 'popularity', 'distance'], 0, 0, 'popularity with distance'),
('popular_in_rhythm', ['products', 'popularity', 'time'], 0, 0, 'popularity with rhythm');

-- One row per user of the batch and place in their pool: USG's three scaled parts, and each signal.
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
            (sum(_fit.summable(user_slabs.share * rhythms.probability / crowd.share)) * chosen.places + 5)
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
            ln(1 + 10 * raw.u) as x_neighbour_votes,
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
            raw.light_visitors as x_light_visitors,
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
