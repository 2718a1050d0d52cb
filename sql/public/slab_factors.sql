-- Reads: slab_probability, slots
create or replace view slab_factors as
with levels as (
    select aspect, stride, stride * (max(part) + 1) as coarser_stride
    from slots
    group by aspect, stride
)

select
    chance.user_id,
    chance.poi_id,
    chance.slab_id,
    levels.aspect,
    (
        sum(chance.probability)
            over (partition by chance.user_id, chance.poi_id, levels.aspect, chance.slab_id // levels.stride)
        / sum(chance.probability)
            over (partition by chance.user_id, chance.poi_id, levels.aspect, chance.slab_id // levels.coarser_stride)
    )::double as probability
from slab_probability as chance
cross join levels;

comment on view slab_factors is
'One row per user, place, slab and aspect: Pr(that aspect''s part | the coarser parts, u, l) (Eq. 24, 25).';
