-- Reads: _fit.places
create or replace view em_place_rhythms as
select
    poi_id,
    (generate_subscripts(rhythm_mix, 1) - 1)::integer as rhythm,
    unnest(rhythm_mix)::double as probability
from _fit.places;

comment on view em_place_rhythms is 'One row per visited place and rhythm: Pr(rhythm | the place''s visits).';
