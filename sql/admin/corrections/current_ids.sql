-- One row per id in $ids that names a place, now or before a merge: the place that it stands for.
select poi_id as given_id, poi_id from pois where poi_id in (select unnest($ids))
union all
select twin_id, poi_id from _data.merged where twin_id in (select unnest($ids));
