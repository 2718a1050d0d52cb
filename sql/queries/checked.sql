-- One row per query in `asked`, with its defaults filled in and its user's profile. A wrong argument raises an error.
-- A visit_time with a zone is an instant, whose slab depends on the place; one without has the same slab everywhere.
create macro _fit.checked(asked) as table
with typed as (
    select
        *,
        regexp_matches(visit_time, ':\d\d(\.\d+)?\s*[-+A-Za-z]') as is_instant,
        -- DuckDB reads a zone only after seconds.
        regexp_replace(trim(visit_time), '^([^:]*:\d\d)($|[^:])', '\1:00\2') as full_time
    from query_table(asked)
),

valid as (
    select
        query_id,
        user_id,
        n::integer as n,
        model,
        if(is_instant, try_cast(full_time as timestamptz), null) as instant,
        if(is_instant, null, try_cast(full_time as timestamp)) as wall_clock,
        slab_id,
        near_lat,
        near_lon,
        if(near_lat is null, null, coalesce(radius_km, 10)) as radius_km,
        list_transform(categories, lambda category: lower(category)) as categories,
        exclude_pois,
        only_pois
    from typed
    where case
        when model not in (select models.model from models)
            then error('Unknown model ' || model || '. Choose from ' || (select string_agg(models.model, ', ') from models) || '.')
        when n is null or n not between 1 and 100000 or n % 1 <> 0
            then error('n must be a whole number from 1 to 100000.')
        when (near_lat is null) <> (near_lon is null) then error('near needs both a latitude and a longitude.')
        when near_lat not between -90 and 90 then error('The latitude of near (near_lat) must lie from -90 to 90.')
        when near_lon not between -180 and 180 then error('The longitude of near (near_lon) must lie from -180 to 180.')
        when radius_km is not null and near_lat is null then error('radius_km needs a point: give near (near_lat and near_lon).')
        when radius_km <= 0 or isnan(radius_km) then error('radius_km must be above 0.')
        when visit_time is not null and not coalesce(
            regexp_matches(full_time, '^\d{4}') and isfinite(try_cast(full_time as timestamptz)), false
        ) then error('visit_time ' || visit_time || ' is not a time such as 2026-01-09 19:00.')
        else true
    end
)

select
    valid.* exclude (wall_clock, slab_id),
    coalesce(valid.slab_id, _fit.slab_at(valid.wall_clock, layout.layout)) as slab_id,
    users.user_key,
    users.places,
    users.home,
    users.user_key is null or valid.model = 'popular' as by_popularity
from valid
cross join _fit.layout
left join _fit.users on valid.user_id = users.user_id;
