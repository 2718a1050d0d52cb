-- One row per place where the user $who, has checked in, or if null per visited place that is not private.
-- The busiest come first.
-- Reads: _fit.catalogue
select
    pois.poi_id,
    coalesce(pois.name, 'Place ' || pois.poi_id) as place,
    pois.category,
    pois.latitude,
    pois.longitude,
    count(*) as checkins,
    strftime(max(checkins.local_time), '%Y-%m-%d') as last_visit
from checkins
inner join _fit.catalogue as pois on checkins.poi_id = pois.poi_id
where if($who::varchar is null, pois.is_offered, checkins.user_id = $who)
group by all
order by count(*) desc, pois.poi_id;
