-- The list for one query under a model whose scores are stored: `recommend` without the layers that they lack.
with the_query as (
    select *
    from _fit.one_query(
        $who, $n, $model, $visit_time, $near_lat, $near_lon, $radius_km, $categories, $exclude_pois, $only_pois
    )
),

requests as materialized (
    select * from _fit.checked('the_query')
),

scores as (
    select * from _fit.stored_scores('requests')
)

select * exclude (query_id, n, act, probability)
from _fit.ranked('requests', 'scores', 'pois')
order by rank;
