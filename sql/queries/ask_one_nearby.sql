-- `recommend` for a query with a point, under a model whose scores are stored, by a smaller plan.
with the_query as (
    select
        0 as query_id,
        $who::varchar as user_id,
        $n::double as n,
        $model::varchar as model,
        $visit_time::varchar as visit_time,
        $near_lat::double as near_lat,
        $near_lon::double as near_lon,
        $radius_km::double as radius_km,
        $categories::varchar[] as categories,
        $exclude_pois::varchar[] as exclude_pois,
        $only_pois::varchar[] as only_pois,
        null::integer as slab_id
),

requests as materialized (
    select * from _fit.checked('the_query')
),

scores as (
    select * from _fit.stored_scores('requests')
),

boxed as (
    select pois.*
    from _fit.catalogue as pois
    inner join requests
        on
            pois.longitude between requests.west and requests.east
            and pois.latitude between requests.south and requests.north
),

options as (
    select * from _fit.all_options('requests', 'scores', 'boxed')
),

best as (
    select * from _fit.final_scores('options')
    order by tier, score desc, poi_id
    limit $n::integer
)

select * exclude (query_id, n, act, probability)
from _fit.ranked('best')
order by rank;
