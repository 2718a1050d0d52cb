-- One row per place that this load names.
create or replace temp table load_named as
select distinct poi_id from load_staged where reason is null;
