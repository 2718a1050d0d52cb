-- One row: the place with this id, and whether it is offered. An unknown id raises an error.
-- Reads: _fit.with_offer, pois
create macro _fit.known_place(place) as table
    with found as (
        select pois.*
        from pois
        right join (select _fit.id_text(place) as poi_id) as wanted on pois.poi_id = wanted.poi_id
        where coalesce(error(case
                when pois.poi_id is null
                    then 'Unknown place ' || coalesce(wanted.poi_id, 'NULL') || '. Give a poi_id from the table pois.'
            end), true)
    )

    select * from _fit.with_offer('found');
