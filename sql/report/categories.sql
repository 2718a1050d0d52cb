-- One row per category among the ten with the most check-ins.
select pois.category, count(*) as checkins
from checkins
inner join pois on checkins.poi_id = pois.poi_id
where pois.category is not null
group by pois.category
order by count(*) desc, pois.category
limit 10;
