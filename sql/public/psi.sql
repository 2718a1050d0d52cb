-- Reads: _fit.pool_pairs
create or replace view psi as
select user_id, poi_id, psi
from _fit.pool_pairs;

comment on view psi is 'One row per user and place in their pool: the Jaccard index of their slabs (Eq. 17).';
