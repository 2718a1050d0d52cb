create or replace view recommendations as
select
    scored.user_id,
    row_number() over (partition by scored.user_id order by scored.mati_plus desc, scored.poi_id)::bigint as rank,
    scored.poi_id,
    scored.mati_plus as score
from pool_scores as scored
inner join pois on scored.poi_id = pois.poi_id
anti join checkins on scored.user_id = checkins.user_id and scored.poi_id = checkins.poi_id
where pois.is_active
qualify rank <= 10;

comment on view recommendations is
'One row per user and place among the ten best open, unvisited ones in their pool, by mati_plus.';
