-- As all_options over all of pois, but only the scored places for a request that they can fill.
-- Reads: _fit.all_options, _fit.catalogue, _fit.qualifying
create macro _fit.enough_options(requests, scores) as table
    with scored_pairs as (
        select request.*, place.*, found.score
        from _fit.catalogue as place
        inner join query_table(scores) as found on place.poi_id = found.poi_id
        inner join query_table(requests) as request on found.query_id = request.query_id
    ),

    scored as materialized (
        select * from _fit.qualifying('scored_pairs', requests)
    ),

    filled as materialized (
        select scored.query_id
        from scored
        group by scored.query_id, scored.n
        having count(*) >= scored.n
    ),

    unfilled as (
        select request.*
        from query_table(requests) as request
        anti join filled on request.query_id = filled.query_id
    )

    select scored.*
    from scored
    semi join filled on scored.query_id = filled.query_id
    union all
    select * from _fit.all_options('unfilled', 'scored', '_fit.catalogue');
