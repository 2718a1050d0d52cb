-- One row per request and nominee, with what qualifying says of it.
-- Reads: _fit.qualifying, pois
create macro _fit.nominated(contexts, nominees) as table
    with pairs as (
        select pois.*, nominee.* exclude (poi_id)
        from pois
        inner join query_table(nominees) as nominee on pois.poi_id = nominee.poi_id
    )

    select * from _fit.qualifying(contexts, 'pairs');
