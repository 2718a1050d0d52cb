-- One row per request and place in its list, from the rows of final_scores.
create macro _fit.ranked(scored) as table
    select
        timed.query_id,
        timed.user_id,
        row_number() over (partition by timed.query_id order by timed.tier, timed.score desc, timed.poi_id) as rank,
        timed.poi_id,
        timed.score,
        timed.source,
        timed.name,
        timed.category,
        timed.latitude,
        timed.longitude,
        timed.n,
        timed.act,
        timed.probability
    from query_table(scored) as timed
    -- The weekday and weekend quotas choose among the base's first K·N, with K = 10.
    qualify rank <= timed.n * case when timed.model in ('usgt', 'ubcft') then 10 else 1 end;
