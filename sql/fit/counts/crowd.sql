-- One row per slab: θ_0(z). An empty slab keeps a trace, so that places can still be ranked for it.
-- Reads: slab_visits, slabs
create table _fit.crowd as
with totals as (
    select slab_id, sum(weight::decimal(18, 10)) as weight
    from slab_visits
    group by slab_id
)

select slabs.slab_id, greatest(totals.weight / sum(totals.weight) over (), 1e-12) as share
from slabs
left join totals on slabs.slab_id = totals.slab_id
order by slabs.slab_id;
