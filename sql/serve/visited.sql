-- One row per check-in of a user who is asking. It is read live, so a new check-in counts at once.
-- Reads: checkins
create macro _fit.visited(requests) as table
    select checkins.user_id, checkins.poi_id
    from checkins
    semi join query_table(requests) as request on checkins.user_id = request.user_id;
