-- Makes each twin in `twins` (twin_id, poi_id) one with its kept place. The twin's facts only fill that place's gaps,
-- but a twin that was hidden hides it.
create or replace temp table load_gaps as
select twins.twin_id, twins.poi_id, gaps.fact
from twins
inner join load_facts('pois') as gaps on twins.poi_id = gaps.poi_id
left join pois as twin on twins.twin_id = twin.poi_id
where gaps.value is null and (gaps.fact != 'is_public' or not twin.is_public);

delete from _data.listings
where
    poi_id in (select twins.twin_id from twins) and fact != 'poi_id'
    and not exists (select 1 from load_gaps as gap where gap.twin_id = listings.poi_id and gap.fact = listings.fact);

update _data.listings set poi_id = twins.poi_id, value = if(fact = 'poi_id', twins.poi_id, value)
from twins
where listings.poi_id = twins.twin_id;

update _data.sightings set
    poi_id = twin.poi_id,
    name = if(list_contains(twin.gaps, 'name'), name, null),
    category = if(list_contains(twin.gaps, 'category'), category, null),
    latitude = if(list_contains(twin.gaps, 'position'), latitude, null),
    longitude = if(list_contains(twin.gaps, 'position'), longitude, null),
    timezone = if(list_contains(twin.gaps, 'timezone'), timezone, null),
    is_public = if(list_contains(twin.gaps, 'is_public'), is_public, null),
    is_active = null
from (
    select twins.twin_id, twins.poi_id, list(load_gaps.fact) as gaps
    from twins
    left join load_gaps on twins.twin_id = load_gaps.twin_id
    group by twins.twin_id, twins.poi_id
) as twin
where sightings.poi_id = twin.twin_id;

update checkins set poi_id = twins.poi_id from twins where checkins.poi_id = twins.twin_id;
update base_scores set poi_id = twins.poi_id from twins where base_scores.poi_id = twins.twin_id;

delete from base_scores
where rowid in (
        select scores.rowid
        from base_scores as scores
        semi join twins using (poi_id)
        qualify row_number() over (partition by scores.user_id, scores.poi_id order by scores.score desc) > 1
    );

update _data.merged set poi_id = twins.poi_id from twins where merged.poi_id = twins.twin_id;
insert into _data.merged select twin_id, poi_id from twins;
delete from pois where poi_id in (select twins.twin_id from twins);

create or replace temp table load_named as
select distinct poi_id from twins;
