-- One row per user and place that this load scores. is_new unless that very score is stored.
create or replace temp table load_scores as
with best as (
    select user_id, poi_id, max(score) as score, min(score) != max(score) as is_conflicting
    from load_staged
    where reason is null
    group by user_id, poi_id
)

select best.*, known.user_id is null as is_new
from best
left join base_scores as known using (user_id, poi_id, score);
