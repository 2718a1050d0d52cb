-- The list for one query, under any model.
select *
from recommend($who, $n, $model, $visit_time, $near_lat, $near_lon, $radius_km, $categories, $exclude_pois, $only_pois);
