-- One row per request and place in its list, best first: the one implementation behind every way of asking.
-- `catalogue` is the rows of pois to choose from. Visits and closures are read live, so they count at once.
create macro _fit.ranked(requests, scores, catalogue) as table
with visited as (
    select checkins.user_id, checkins.poi_id
    from checkins
    semi join query_table(requests) as request on checkins.user_id = request.user_id
),

scored as (
    select request.query_id, place.*, found.score
    from query_table(scores) as found
    inner join query_table(requests) as request on found.query_id = request.query_id
    inner join query_table(catalogue) as place on found.poi_id = place.poi_id
    anti join visited on request.user_id = visited.user_id and place.poi_id = visited.poi_id
    where _fit.qualifies(request, place)
),

short as (
    select request.*
    from query_table(requests) as request
    left join (select query_id, count(*) as found from scored group by query_id) as counted
        on request.query_id = counted.query_id
    where coalesce(counted.found, 0) < request.n
),

beyond as (
    select short.query_id, place.*, null::double as score
    from query_table(catalogue) as place
    inner join short on _fit.qualifies(short, place)
    anti join visited on short.user_id = visited.user_id and place.poi_id = visited.poi_id
    anti join scored on short.query_id = scored.query_id and place.poi_id = scored.poi_id
),

options as (
    select
        option.* exclude (score, timezone, is_active),
        request.user_id,
        request.user_key,
        request.places,
        request.n,
        request.model,
        places.poi_key,
        places.visitors,
        places.rhythm_mix,
        coalesce(places.act, 0) as act,
        case when option.score > 0 then 0 when option.score = 0 then 1 else 2 end as tier,
        -- What the model does not score goes by popularity and nearness to the user's home. The small factors keep
        -- scores falling from tier to tier. A new place counts a trace of a visitor.
        coalesce(nullif(option.score, 0), coalesce(places.visitors, 0.01) * if(
            request.by_popularity,
            1,
            if(option.score = 0, 1e-10, 1e-16) * _fit.nearness(coalesce(
                _fit.km(request.home, _fit.position_of(option.latitude, option.longitude)),
                if(request.home is null, 0, 20000)
            ))
        )) as untimed_score,
        request.by_popularity,
        if(request.instant is null, request.slab_id, _fit.slab_at(coalesce(
            timezone(option.timezone, request.instant),
            timezone('UTC', request.instant) + to_minutes(places.utc_offset_minutes),
            timezone(coalesce(params.default_timezone, 'UTC'), request.instant)
        ), layout.layout)) as slab_id
    from (select * from scored union all select * from beyond) as option
    inner join query_table(requests) as request on option.query_id = request.query_id
    left join _fit.places on option.poi_id = places.poi_id
    cross join _fit.params
    cross join _fit.layout
)

select
    query_id,
    user_id,
    row_number() over (
        partition by query_id order by tier, untimed_score * coalesce(probability, 1) desc, poi_id
    ) as rank,
    poi_id,
    untimed_score * coalesce(probability, 1) as score,
    if(tier > 0 or by_popularity, 'popular', timed.model) as source,
    name,
    category,
    latitude,
    longitude,
    timed.n,
    act,
    probability
from _fit.with_probability('options') as timed
-- The weekday and weekend quotas choose among the base's first K·N, with K = 10.
qualify rank <= timed.n * if(timed.model in ('usgt', 'ubcft'), 10, 1);
