-- One row per query in `asked` (query_id, user_id, n) and place among the first n of its user's shortlist that are
-- still open and unvisited. It is the start of the list that `answer` gives for the plain query.
create macro _fit.shortlisted(asked) as table
    with listed as (
        select shortlist.*, query.query_id, query.n
        from _fit.shortlist
        inner join query_table(asked) as query on shortlist.user_id = query.user_id
    )

    select
        listed.user_id,
        -- Closed places are dropped only after this count, since a filter on the scan would forgo the index on pois.
        count(nullif(pois.is_active and pois.is_offered, false)) over (
            partition by listed.query_id order by listed.position rows unbounded preceding
        ) as rank,
        listed.poi_id,
        listed.score::double as score,
        'mati_plus' as source,
        pois.name,
        pois.category,
        pois.latitude,
        pois.longitude,
        listed.query_id
    from _fit.catalogue as pois
    inner join listed on pois.poi_id = listed.poi_id
    anti join _fit.visited(asked) as visited on listed.user_id = visited.user_id and listed.poi_id = visited.poi_id
    qualify pois.is_active and pois.is_offered and rank <= listed.n;
