-- One row per position whose zone must be looked up: that of a new or moved place with no stated zone.
select distinct latitude, longitude
from load_places
where
    timezone is null and latitude is not null
    and (latitude is distinct from stored.latitude or longitude is distinct from stored.longitude);
