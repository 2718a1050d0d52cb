-- One row per user and place in their pool: USG's three scaled parts, and each signal that mati_plus weighs (x_...).
create macro _fit.signals(batch, candidates) as table
with mine as (
    select own.user_key, poi_keys.position
    from _fit.own_visits(batch) as own
    inner join _fit.poi_keys on own.poi_key = poi_keys.poi_key
    where poi_keys.latitude is not null
),

described as (
    select pooled.*, places.* exclude (poi_key, poi_id, act, utc_offset_minutes)
    from _fit.places
    inner join query_table(candidates) as pooled on places.poi_key = pooled.poi_key
),

distances as (
    select
        described.user_key,
        described.poi_key,
        _fit.km(described.position, mine.position) as km
    from described
    inner join mine on described.user_key = mine.user_key
),

geography as (
    select
        user_key,
        poi_key,
        count(km) as located,
        sum(_fit.steady(_fit.log_km(km))) as total_log_km,
        sum(_fit.steady(_fit.nearness(km))) as nearness,
        sum(_fit.steady(_fit.nearness(km*10))) as doorstep,
        min(km) as nearest_km
    from distances
    group by user_key, poi_key
),

raw as (
    select
        described.*,
        geography.* exclude (user_key, poi_key),
        geography.total_log_km * (select b from _fit.distance_law) as log_g
    from described
    left join geography on described.user_key = geography.user_key and described.poi_key = geography.poi_key
),

largest as (
    select
        user_key,
        max(columns('^(u|s|kin|fresh_kin|company|outing|fresh_outing|nearness|doorstep|visitors|trend|log_g|nearest_km)$')),
        max(total_log_km / located) as mean_log_km
    from raw
    group by user_key
),

tastes as (
    -- How much likelier than the crowd the user is to be out in each rhythm's hours, with 5 pseudo-visits of the crowd.
    select user_key, list(lift order by rhythm) as rhythm_lifts
    from (
        select
            user_slabs.user_key,
            rhythms.rhythm,
            (sum(_fit.steady(user_slabs.share * rhythms.probability / crowd.share)) * users.places + 5)
            / (users.places + 5) as lift
        from _fit.user_slabs
        semi join query_table(batch) as chosen on user_slabs.user_key = chosen.user_key
        inner join _fit.users on user_slabs.user_key = users.user_key
        inner join em_rhythms as rhythms on user_slabs.slab_id = rhythms.slab_id
        inner join _fit.crowd on user_slabs.slab_id = crowd.slab_id
        group by user_slabs.user_key, rhythms.rhythm, users.places
    )
    group by user_key
)

select
    raw.user_key,
    raw.poi_key,
    raw.u as ubcf,
    _fit.scaled(raw.u, largest.u) as u,
    _fit.scaled(raw.s, largest.s) as s,
    _fit.geographic(raw.log_g, largest.log_g) as g,
    (ln(users.places) - 2.7) / 2 as activity,
    largest.u + largest.s + largest.outing = 0 as is_loner,
    sqrt(_fit.scaled(raw.u, largest.u)) as x_neighbours,
    sqrt(_fit.scaled(raw.s, largest.s)) as x_friends,
    sqrt(_fit.scaled(raw.kin, largest.kin)) as x_kin,
    sqrt(_fit.scaled(raw.fresh_kin, largest.fresh_kin)) as x_fresh_kin,
    sqrt(_fit.scaled(raw.company, largest.company)) as x_company,
    sqrt(_fit.scaled(raw.outing, largest.outing)) as x_outings,
    sqrt(_fit.scaled(raw.fresh_outing, largest.fresh_outing)) as x_fresh_outings,
    sqrt(_fit.scaled(raw.nearness, largest.nearness)) as x_nearness,
    sqrt(_fit.scaled(raw.doorstep, largest.doorstep)) as x_doorstep,
    -- A place with no coordinates counts as far away as the farthest one.
    ln(coalesce(raw.nearest_km, largest.nearest_km, 0) + 0.02) as x_nearest_distance,
    coalesce(raw.total_log_km / raw.located, largest.mean_log_km, 0) as x_mean_distance,
    ln(raw.visitors) as x_popularity,
    sqrt(_fit.scaled(raw.visitors, largest.visitors)) as x_fame,
    ln(_fit.scaled(raw.trend, largest.trend) + 0.002) as x_trend,
    sqrt(_fit.scaled(raw.trend, largest.trend)) as x_hot,
    raw.repeat_rate as x_repeat_rate,
    raw.visitor_activity as x_visitor_activity,
    coalesce(raw.reach, 0) as x_reach,
    raw.bustle as x_bustle,
    _fit.mask_jaccard(users.fortnights, raw.fortnights) as x_same_season,
    bit_count(users.fortnights & raw.fortnights) / bit_count(raw.fortnights) as x_season_share,
    _fit.mask_jaccard(users.slabs, raw.slabs) as x_psi,
    ln(list_inner_product(tastes.rhythm_lifts, raw.rhythm_mix)) as x_rhythm_fit
from raw
inner join largest on raw.user_key = largest.user_key
inner join _fit.users on raw.user_key = users.user_key
inner join tastes on raw.user_key = tastes.user_key;
