-- One row per slab among the eight with most check-ins, with its commonest category.
-- Reads: slabs, utp_counts
select slabs.slab_id, slabs.label, sum(utp_counts.checkins)::bigint as checkins, mode(pois.category) as mostly
from utp_counts
inner join slabs on utp_counts.slab_id = slabs.slab_id
inner join pois on utp_counts.poi_id = pois.poi_id
group by all
order by 3 desc, 1
limit 8;
