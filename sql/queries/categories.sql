-- One row per category.
select distinct category from pois
where category is not null;
