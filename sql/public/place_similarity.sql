-- Reads: _fit.catalogue, _fit.place_links
create or replace view place_similarity as
select place_links.poi_id, place_links.other_id as neighbour_id, place_links.similarity::double as similarity
from _fit.place_links
semi join _fit.catalogue as place on place_links.poi_id = place.poi_id and place.is_offered
semi join _fit.catalogue as other on place_links.other_id = other.poi_id and other.is_offered
where place_links.similarity > 0;

comment on view place_similarity is
'One row per place and neighbour, neither of them private: how much their visitors overlap.';
