-- One row per user who asks for `layered_model` (mati or mati_custom) and place that its base scores, under MATI.
-- Outside scores that reach 0 or below are shifted above it, since the layer multiplies them.
create macro _fit.layered_scores(requests, layered_model) as table
with askers as (
    select distinct user_id, user_key
    from query_table(requests)
    where model = layered_model
),

outside as (
    select base_scores.*
    from base_scores
    semi join askers on base_scores.user_id = askers.user_id
    anti join (select user_id, poi_id from checkins semi join askers using (user_id)) as visited
        on base_scores.user_id = visited.user_id and base_scores.poi_id = visited.poi_id
    where layered_model = 'mati_custom'
),

bases as (
    select askers.user_id, poi_keys.poi_id, pool.usg::double as base
    from _fit.pool
    inner join askers on pool.user_key = askers.user_key
    inner join _fit.poi_keys on pool.poi_key = poi_keys.poi_key
    where layered_model = 'mati'
    union all
    select
        user_id,
        poi_id,
        if(min(score) over mine > 0, score, 0.01 + _fit.scaled(score - min(score) over mine, max(score) over mine - min(score) over mine)) as base
    from outside
    window mine as (partition by user_id)
)

select *, layered_model as model
from _fit.mati_layer('bases');
