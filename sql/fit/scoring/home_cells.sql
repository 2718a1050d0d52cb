-- One row per user to score and map cell with favourites that holds their usual place or their last.
-- Reads: _fit.local_favourites, _fit.poi_keys, _fit.users
-- Inputs: scored_users
select distinct own.user_key, cells.cell
from _fit.poi_keys
inner join
    (
        select user_key, unnest([coalesce(home_key, last_key), last_key]) as poi_key
        from _fit.users
        semi join scored_users using (user_key)
    ) as own
    on poi_keys.poi_key = own.poi_key
cross join range(3) as zooms (zoom)
inner join (select distinct cell from _fit.local_favourites) as cells
    on _fit.cell_of(poi_keys.latitude, poi_keys.longitude, zooms.zoom) = cells.cell;
