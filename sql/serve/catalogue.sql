-- One row per place, as it is now, and whether it may be offered to other people.
-- Reads: _fit.with_offer, pois
create view _fit.catalogue as
with every_place as (
    select * from pois
)

select * from _fit.with_offer('every_place');
