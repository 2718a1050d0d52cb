-- One row per user and slab in which they checked in: θ_u(z).
select user_key, slab_id, sum(weight) / sum(sum(weight)) over (partition by user_key) as share
from slab_visits
group by user_key, slab_id
order by user_key, slab_id;
