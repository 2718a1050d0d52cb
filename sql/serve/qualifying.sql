-- The rows of `pairs` (a request, a row of pois, and its visits by the asker), each with what the model knows of the
-- place, and whether it `qualifies` for the list. Every filter on a single place is here.
-- Reads: _data.opening_hours, _fit.is_offered, _fit.places
create macro _fit.qualifying(pairs) as table
    with described as (
        select
            pair.*,
            places.visitors,
            places.trend,
            places.silence,
            places.repeat_rate,
            places.block_bustle,
            places.is_frequented,
            places.over_from,
            places.rare_hours,
            places.hours,
            places.kind_share,
            coalesce(places.kind, lower(pair.category)) as kind,
            case
                when pair.categories is not null or pair.exclude_categories is not null
                    then _fit.category_text(concat(pair.category, ',', pair.other_categories))
            end as spelled,
            _fit.position_of(pair.latitude, pair.longitude) as position,
            case
                when pair.instant is null then _fit.day_of(pair.wall_time)
                when pair.timezone is null and places.utc_offset_minutes is not null
                    then _fit.day_of(pair.instant) + places.utc_offset_minutes / 1440e0
                else _fit.day_of(timezone(coalesce(pair.timezone, pair.default_timezone), pair.instant))
            end as local_day
        from _fit.places
        right join query_table(pairs) as pair on places.poi_id = pair.poi_id
    ),

    measured as (
        select
            place.* exclude (
                hours, position, gateways, point, home, instant, wall_time, timezone, default_timezone, opening_hours
            ),
            _fit.km(place.position, place.point) as km,
            case
                when place.gateways is null then false
                else list_contains(place.gateways, _fit.cell_of(place.latitude, place.longitude, 1))
            end as is_gateway,
            _fit.km(place.position, place.home) as home_km,
            _fit.hour_lift(place.hours, _fit.week_hour(place.local_day)) as hour_lift,
            _fit.is_open(rules.changes, place.local_day) as is_open
        from described as place
        left join _data.opening_hours as rules on place.opening_hours = rules.rule
    )

    select
        * exclude (
            spelled, is_frequented, over_from, rare_hours, is_open, is_active, is_public, other_categories, visited,
            categories, exclude_categories, exclude_pois, only_pois, min_visitors, private_patterns
        ),
        -- Stated hours overrule inferred ones, and so does the asker's own visit at that hour.
        coalesce(
            is_open is null
            and coalesce(timely_visits, 0e0) < 0.5e0
            and rare_hours >> floor(local_day * 48e0 + 1e-6)::bigint % 48 & 1 = 1,
            false
        ) as is_rarely_open,
        coalesce(visits = 0 and over_from <= coalesce(local_day, 0e0), false) as is_over,
        coalesce(
            is_active
            and coalesce(is_open, true)
            and (visited = 'include' or (visited = 'only') = (visits > 0))
            and (radius_km is null or km <= radius_km or (is_gateway and km > 100e0))
            and (categories is null or _fit.has_category(spelled, categories))
            and (exclude_categories is null or not _fit.has_category(spelled, exclude_categories))
            and (exclude_pois is null or not list_contains(exclude_pois, poi_id))
            and case
                when only_pois is not null then list_contains(only_pois, poi_id)
                -- People may be offered a private place of their own.
                when has_checked_in then coalesce(is_public, true)
                else _fit.is_offered(
                        is_public, is_frequented, category, other_categories, min_visitors, private_patterns
                    )
            end,
            false
        ) as qualifies
    from measured;
