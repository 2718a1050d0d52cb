-- One row per place in this load's places files. Rows that disagree are settled whatever their order.
create or replace temp table load_listings as
select
    poi_id,
    min(name) as name,
    min(category) as category,
    median(latitude) as latitude,
    load_median_longitude(longitude) as longitude,
    min(timezone) as timezone,
    min(is_active) as is_active,
    min(name) != max(name) or min(category) != max(category) or min(timezone) != max(timezone)
    or min(latitude) != max(latitude) or min(longitude) != max(longitude)
    or min(is_active) != max(is_active) as is_conflicting
from load_staged
where reason is null
group by poi_id;
