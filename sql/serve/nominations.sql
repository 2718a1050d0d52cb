-- One row per request and piece of evidence that puts a place forward. The places are those that the
-- model `scores`, the asker's own, those that their last ten stops lead to, and those named or else the favourites
-- around their point, of any category and of theirs.
-- Their number does not depend on the size of the catalogue.
-- Reads: _fit.favourites, _fit.place_links
create macro _fit.nominations(contexts, scores) as table
    with steps as (
        select
            query_id,
            last_id,
            last_day,
            today,
            unnest(trail, max_depth := 2),
            unnest(list_prepend(null, trail[:-2])).poi_id = last_id as follows_last
        from query_table(contexts)
    ),

    own as (
        select
            query_id,
            poi_id,
            greatest(last_day - at_day, 0e0) as age,
            _fit.summable(exp(age / -30e0)) as freshness,
            follows_last,
            at_day < 1e6 as is_checkin,
            -- A day begins at 04:00, and the days of a weekend are alike.
            floor(today - 1 / 6) - floor(local_day - 1 / 6) as days_ago,
            (_fit.week_hour(today - 1 / 6) < 120) = (_fit.week_hour(local_day - 1 / 6) < 120) as is_like_day,
            -- 1 at the same time of day, and about 0.6 an hour and a half from it.
            _fit.summable(exp(6.5e0 * (cos(6.283185307179586e0 * (today - local_day)) - 1e0))) as timeliness
        from steps
    ),

    recent as (
        select
            query_id,
            last_id,
            case when len(only_pois) = 1 then only_pois[1] end as sole_id,
            unnest(trail[-10:], max_depth := 2)
        from query_table(contexts)
    ),

    cells as (
        select
            query_id,
            unnest(flatten(list_transform(
                _fit.cells_around(point_lat, point_lon, near_lat is null or radius_km > 10e0 or gateways is not null),
                lambda cell: list_prepend(
                    cell, list_transform(categories, lambda name: cell + _fit.category_cells(name))
                )
            ))) as cell
        from query_table(contexts)
        where not names_places
    )

    select * from query_table(scores)
    union all by name
    select * from own
    union all by name
    select query_id, unnest(only_pois) as poi_id, true as is_named from query_table(contexts)
    union all by name
    select
        recent.query_id,
        link.other_id as poi_id,
        _fit.summable(link.similarity) as similarity,
        case when link.poi_id = recent.last_id then link.onward end as onward,
        case when link.poi_id = recent.last_id then link.back end as back,
        case when link.poi_id = recent.last_id then link.similarity end as last_similarity
    from _fit.place_links as link
    inner join recent on link.poi_id = recent.poi_id
    where (link.is_offered or recent.at_day < 1e6) and coalesce(link.other_id = recent.sole_id, true)
    union all by name
    select cells.query_id, favourites.poi_id, favourites.cell, favourites.moves
    from _fit.favourites
    inner join cells on favourites.cell = cells.cell;
