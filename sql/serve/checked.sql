-- One row per query in `asked`, with its defaults filled in and its user's profile. A wrong argument raises an error.
-- A visit_time with a zone is an instant, whose slab depends on the place; one without has the same slab everywhere.
-- Reads: _fit.layout, _fit.models, _fit.slab_at, _fit.users
create macro _fit.checked(asked) as table
    with spelled as (
        select
            q.*,
            models.base,
            models.time_layer,
            regexp_matches(q.visit_time, ':\d\d(\.\d+)?\s*[-+A-Za-z]') as is_instant,
            -- DuckDB reads a zone only after seconds.
            regexp_replace(trim(q.visit_time), '^([^:]*:\d\d)($|[^:])', '\1:00\2') as full_time,
            try_cast(full_time as timestamptz) as as_instant
        from query_table(asked) as q
        left join _fit.models on q.model = models.model
    ),

    valid as (
        select q.*
        from spelled as q
        where case
                when q.base is null then error(
                        'Unknown model ' || q.model || '. Choose from '
                        || (select string_agg(models.model, ', ' order by models.position) from _fit.models) || '.'
                    )
                when q.n not between 1 and 100000 or q.n % 1 <> 0
                    then error('n must be a whole number from 1 to 100000.')
                when
                    (q.near_lat is null) <> (q.near_lon is null)
                    then error('near needs both a latitude and a longitude.')
                when
                    q.near_lat not between -90 and 90
                    then error('The latitude of near (near_lat) must be from -90 to 90.')
                when q.near_lon not between -180 and 180
                    then error('The longitude of near (near_lon) must be from -180 to 180.')
                when q.radius_km is not null and q.near_lat is null
                    then error('radius_km needs a point: give near (near_lat and near_lon).')
                when q.radius_km <= 0 or isnan(q.radius_km) then error('radius_km must be above 0.')
                when q.visit_time is not null and (q.full_time not like '____-%:%' or q.as_instant is null)
                    then error('visit_time ' || q.visit_time || ' is not a date and time such as 2026-01-09 19:00.')
                else true
            end
    )

    select
        valid.* exclude (n, slab_id, radius_km, categories),
        valid.n::integer as n,
        if(valid.is_instant, valid.as_instant, null) as instant,
        coalesce(
            valid.slab_id,
            _fit.slab_at(if(valid.is_instant, null, try_cast(valid.full_time as timestamp)), layout.layout)
        ) as slab_id,
        _fit.position_of(valid.near_lat, valid.near_lon) as near,
        if(valid.near_lat is null, null, coalesce(valid.radius_km, 10)) as radius_km,
        -- A box around the circle. It takes every longitude if the circle may hold a pole or cross longitude 180.
        coalesce(valid.radius_km, 10e0) / 111e0 as lat_reach,
        lat_reach * 1.6e0 / cos(radians(least(abs(valid.near_lat) + lat_reach, 90e0))) as lon_reach,
        valid.near_lat - lat_reach as south,
        valid.near_lat + lat_reach as north,
        case when abs(valid.near_lon) + lon_reach > 180e0 then -180e0 else valid.near_lon - lon_reach end as west,
        case when abs(valid.near_lon) + lon_reach > 180e0 then 180e0 else valid.near_lon + lon_reach end as east,
        list_transform(valid.categories, lambda category: lower(category)) as categories,
        users.user_key,
        users.timed_places,
        users.places,
        users.home,
        users.user_key is null or valid.base = 'popular' as by_popularity
    from _fit.users
    right join valid on users.user_id = valid.user_id
    cross join _fit.layout;
