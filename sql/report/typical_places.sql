-- One row per rhythm and place among its three most typical: well visited, and likelier to follow it than any other.
-- Reads: _fit.catalogue, em_place_rhythms
with crowds as (
    select poi_id, count(distinct user_id) as visitors from checkins group by poi_id
),

likeliest as (
    select poi_id, arg_max(rhythm, (probability, rhythm)) as rhythm, max(probability) as probability
    from em_place_rhythms
    group by poi_id
)

select
    likeliest.rhythm,
    pois.category,
    coalesce(pois.name, 'Place ' || pois.poi_id) as place,
    row_number() over (
        partition by likeliest.rhythm order by likeliest.probability * ln(1 + crowds.visitors) desc, pois.poi_id asc
    ) as place_rank
from likeliest
inner join crowds on likeliest.poi_id = crowds.poi_id
inner join _fit.catalogue as pois on likeliest.poi_id = pois.poi_id
where pois.is_offered
qualify place_rank <= 3
order by likeliest.rhythm, place_rank;
