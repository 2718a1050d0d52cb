-- One row per rhythm and cell of `grid`: the share of its visits there, with each slab spread evenly over its cells.
-- Reads: em_rhythms
with spread as (
    select *, count(*) over (partition by slab_id) as cells from grid
)

select
    rhythms.rhythm,
    rhythms.weight,
    spread.y,
    spread.x,
    spread.y_name,
    spread.x_name,
    spread.label,
    round(sum(rhythms.probability / spread.cells), 6) as share
from em_rhythms as rhythms
inner join spread on rhythms.slab_id = spread.slab_id
group by all
order by rhythms.weight desc, rhythms.rhythm asc, spread.y asc, spread.x asc;
