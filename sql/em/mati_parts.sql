-- The rows of `scored` (user_id, poi_id, base), each with its base rank and the mean Ψ of its user's first 10.
-- The first 100 also have Ψ and depth, each over its maximum for the user.
create macro _fit.mati_parts(scored) as table
with by_base as (
    select *, row_number() over (partition by user_id order by base desc, poi_id) as base_rank
    from _fit.described(scored)
    where base > 0
),

front as (
    select * from by_base
    where base_rank <= 100
)

select
    by_base.user_id,
    by_base.poi_id,
    by_base.base,
    by_base.base_rank,
    if(by_base.base_rank <= 100, _fit.scaled(by_base.psi, max(by_base.psi) filter (by_base.base_rank <= 100) over mine), null) as scaled_psi,
    _fit.scaled(depths.depth, max(depths.depth) over mine) as scaled_depth,
    avg(_fit.steady(by_base.psi)) filter (by_base.base_rank <= 10) over mine as mean_psi
from by_base
left join _fit.depths('front') as depths on by_base.user_id = depths.user_id and by_base.poi_id = depths.poi_id
window mine as (partition by by_base.user_id);
