-- One row per places file of this load and place. Rows that disagree are settled whatever their order.
create or replace temp table load_listings as
select
    reading,
    poi_id,
    min(columns(['name', 'category', 'timezone', 'is_active', 'is_public', 'opening_hours', 'other_categories'])),
    median(latitude) as latitude,
    load_median_longitude(longitude) as longitude,
    min(name) != max(name) or min(category) != max(category) or min(timezone) != max(timezone)
    or min(latitude) != max(latitude) or min(longitude) != max(longitude)
    or min(is_active) != max(is_active) or min(is_public) != max(is_public) as is_conflicting
from load_staged
where reason is null
group by reading, poi_id;

select count(distinct poi_id) as conflicts from load_listings where is_conflicting;
