-- A place that was deleted with its check-ins is gone for good, until a source states it again.
create or replace temp table load_named as
select poi_id from pois
union
select poi_id from checkins;

delete from _data.listings where poi_id not in (select load_named.poi_id from load_named);
delete from _data.sightings where poi_id not in (select load_named.poi_id from load_named);

-- Of rows that SQL gave the same id, the last stays.
delete from pois
where rowid in (select rowid from pois qualify row_number() over (partition by poi_id order by rowid desc) > 1);
