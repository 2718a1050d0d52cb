-- Reads: _fit.ranked, checkins, pois, pool_scores
create or replace view recommendations as
with options as (
    select scored.*, scored.user_id as query_id, scored.mati_plus as score, 0 as tier, 10 as n
    from pool_scores as scored
    inner join pois on scored.poi_id = pois.poi_id
    anti join checkins on scored.user_id = checkins.user_id and scored.poi_id = checkins.poi_id
    where pois.is_active
)

select query_id as user_id, rank::bigint as rank, poi_id, score
from _fit.ranked('options');

comment on view recommendations is
'One row per user and place among the ten best open, unvisited ones in their pool, by mati_plus.';
