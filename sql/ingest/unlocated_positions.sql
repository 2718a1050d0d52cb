-- One row per position whose zone must be looked up: that of a place with no stated zone.
select distinct latitude, longitude
from load_places
where timezone is null and latitude is not null;
