-- One row per place where the user $who, or anyone if null, has checked in. The busiest come first.
select
    pois.poi_id,
    coalesce(pois.name, 'Place ' || pois.poi_id) as place,
    pois.category,
    pois.latitude,
    pois.longitude,
    count(*) as checkins,
    strftime(max(checkins.local_time), '%Y-%m-%d') as last_visit
from checkins
inner join pois on checkins.poi_id = pois.poi_id
where $who::varchar is null or checkins.user_id = $who
group by all
order by count(*) desc, pois.poi_id;
