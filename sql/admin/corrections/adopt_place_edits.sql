-- Records as an edit each fact in which `pois` differs from what is stated (load_changes). A place that was deleted
-- while it has check-ins comes back closed.
create or replace temp table load_edits as
with stated as (
    select * exclude (is_new, is_rezoned, is_changed) from load_changes where is_changed or not is_stated
),

stored as (
    select pois.* from pois semi join stated using (poi_id)
)

select stored.poi_id, stored.fact, stored.value
from load_facts('stored') as stored
inner join load_facts('stated') as stated on stored.poi_id = stated.poi_id and stored.fact = stated.fact
where
    (stored.value is distinct from stated.value)
    or (
        stored.fact = 'poi_id' and not stated.is_stated
        and stored.poi_id not in (
            select checkins.poi_id from checkins
            union all
            select poi_id from base_scores
        )
    )
union all
select poi_id, 'deleted', 'true' from load_changes where is_new and is_stated;

delete from _data.listings
using load_edits
where
    listings.reading is null and listings.poi_id = load_edits.poi_id
    and (listings.fact = load_edits.fact or (listings.fact = 'deleted' and load_edits.fact = 'is_active'));

insert into _data.listings by name select 'SQL' as source, * from load_edits;

create or replace temp table load_named as
select poi_id from load_edits
union
select poi_id from load_changes where is_new;
