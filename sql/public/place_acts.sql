-- Reads: _fit.places
create or replace view place_acts as
select poi_id, act::double as act
from _fit.places;

comment on view place_acts is 'One row per visited place: its weekday share of check-ins minus its weekend share.';
