-- One row per request and nominee, with what qualifying says of it.
-- Reads: _fit.qualifying, pois
create macro _fit.nominated(requests, nominees) as table
    with pairs as (
        select request.*, nominee.* exclude (query_id, poi_id), pois.*
        from pois
        inner join query_table(nominees) as nominee on pois.poi_id = nominee.poi_id
        inner join query_table(requests) as request on nominee.query_id = request.query_id
    )

    select * from _fit.qualifying('pairs');
