-- One row per query in `asked` and place in its list, under any model.
create macro _fit.answer(asked) as table
with requests as materialized (
    select * from _fit.checked(asked)
),

scores as (
    select * from _fit.model_scores('requests')
    union all
    select requests.query_id, most_visited.poi_id, most_visited.visitors
    from requests
    cross join _fit.most_visited
    where requests.by_popularity and requests.model <> 'mati_custom' and requests.slab_id is null and requests.instant is null
),

lists as (
    select * from _fit.ranked('requests', 'scores', 'pois')
)

select * exclude (n, act, probability)
from _fit.seated('requests', 'lists');
