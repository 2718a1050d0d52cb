-- One row: how many open places are offered, and how many are private.
-- Reads: _fit.catalogue
select count(*) filter (is_offered) as offered_places, count(*) filter (not is_offered) as private_places
from _fit.catalogue
where is_active;
