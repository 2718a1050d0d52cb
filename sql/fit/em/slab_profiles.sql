-- One row per slab: the crowd's share of it, and each rhythm's.
-- Reads: _fit.crowd, em_rhythms
create table _fit.slab_profiles as
select
    crowd.slab_id, crowd.share as crowd_share, list(em_rhythms.probability order by em_rhythms.rhythm) as rhythm_shares
from _fit.crowd
inner join em_rhythms on crowd.slab_id = em_rhythms.slab_id
group by crowd.slab_id, crowd.share
order by crowd.slab_id;
