-- One row per place and slab: the weighed visits that the rhythms are learnt from.
select place_slabs.poi_key, place_slabs.slab_id, place_slabs.share * place_totals.visitors as visits
from _fit.place_slabs
inner join place_totals on place_slabs.poi_key = place_totals.poi_key;
