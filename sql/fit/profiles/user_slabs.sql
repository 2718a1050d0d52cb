-- One row per user and slab in which they checked in: θ_u(z).
-- Reads: profiled_users, slab_visits
create table if not exists _fit.user_slabs (user_key integer, slab_id integer, share double);

delete from _fit.user_slabs where user_key in (select profiled_users.user_key from profiled_users);

insert into _fit.user_slabs by name
select user_key, slab_id, sum(weight) / sum(sum(weight)) over (partition by user_key) as share
from slab_visits
group by user_key, slab_id
order by user_key, slab_id;
