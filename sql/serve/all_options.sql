-- One row per request and place of `catalogue` (rows of pois) that may be listed, with its score if it has one.
-- Reads: _fit.qualifying
create macro _fit.all_options(requests, scores, catalogue) as table
    with every_pair as (
        select request.*, place.*
        from query_table(catalogue) as place
        cross join query_table(requests) as request
    )

    select pair.*, found.score
    from _fit.qualifying('every_pair', requests) as pair
    left join query_table(scores) as found on pair.query_id = found.query_id and pair.poi_id = found.poi_id;
