-- Adds one row per fact that is news.
insert into _data.listings by name
select source, reading, poi_id, fact, value from load_listed where is_news order by poi_id;

create or replace temp table load_named as
select distinct poi_id from load_listed;

-- One row: how many places keep an edit by SQL that these files contradict.
select count(distinct listings.poi_id) as places
from _data.listings
inner join load_listed on listings.poi_id = load_listed.poi_id and listings.fact = load_listed.fact
where listings.reading is null and (listings.value is distinct from load_listed.value);
