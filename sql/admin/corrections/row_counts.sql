-- One row: the size of each loaded table.
select
    (select count(*) from checkins) as checkins,
    (select count(*) from pois) as pois,
    (select count(*) from friendships) as friendships,
    (select count(*) from base_scores) as base_scores,
    (select count(*) from rejected_rows) as rejected_rows;
