-- As ask_any, by a smaller plan that serves mati_plus, usg and ubcf.
with requests as materialized (
    select * from _fit.checked('asked')
),

scores as (
    select * from _fit.stored_scores('requests')
)

select * exclude (n, act, probability)
from _fit.ranked('requests', 'scores', 'pois')
order by query_id, rank;
