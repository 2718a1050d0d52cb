create or replace view depth as
select user_id, poi_id, depth::double as depth
from _fit.depths('_fit.pool_pairs');

comment on view depth is 'One row per user and place in their pool: the joint, averaged over the user''s slabs (Eq. 16).';
