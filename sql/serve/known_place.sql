-- One row: the place with this id. An unknown id raises an error.
-- Reads: _fit.catalogue, pois
create macro _fit.known_place(place) as table
    select * from _fit.catalogue
    where catalogue.poi_id = _fit.id_text(place)
    union all by name
    select
        error('Unknown place ' || coalesce(_fit.id_text(place), 'NULL') || '. Give a poi_id from the table pois.')
            as poi_id
    where not exists (select 1 from pois where pois.poi_id = _fit.id_text(place));
