-- One row per request and stop on its trail: its user's check-ins, read live, and then its recent_pois, which have no
-- local day and sort last.
-- Reads: checkins
create macro _fit.stops(requests) as table
    select
        request.query_id,
        checkins.poi_id,
        _fit.day_of(checkins.checked_in_at) as at_day,
        _fit.day_of(checkins.local_time) as local_day
    from checkins
    inner join query_table(requests) as request on checkins.user_id = request.user_id
    union all
    select request.query_id, unnest(request.recent_pois), unnest(range(len(request.recent_pois))) + 1e6, null
    from query_table(requests) as request;
