alter table pois add column is_public boolean;
alter table pois add column opening_hours varchar;
alter table pois add column other_categories varchar;

alter table evaluations add column top_place_share double;
alter table evaluations add column settings varchar;

create table visit_evaluations (
    run_id integer not null, task varchar not null, model varchar not null, visits integer not null,
    ndcg double, acc_1 double, acc_5 double, acc_10 double
);
comment on table visit_evaluations is
'One row per evaluation run, task and model: how well single hidden visits were foreseen in their context.';

create table _data.opening_hours (rule varchar not null, changes integer[], is_whole boolean not null);
comment on table _data.opening_hours is
'One row per rule in pois: the minutes of the week at which it opens and shuts in turn, or null if no week can say.';

alter table _data.listings rename to old_listings;
alter table _data.sightings rename to old_sightings;

create table _data.readings (
    reading integer not null, run_id integer not null, source varchar not null, label varchar not null
);
comment on table _data.readings is
'One row per load and source that it read, in order. label is the name that rejected_rows gives the source.';

create table _data.sightings (
    source varchar not null, reading integer not null,
    user_id varchar, poi_id varchar not null, moment timestamp, is_wall_clock boolean,
    name varchar, category varchar, latitude double, longitude double, timezone varchar,
    is_active boolean, is_public boolean
);
comment on table _data.sightings is
'One row per check-in and source that stated it, with what it said of the place. A correction adds a row.';

create table _data.listings (
    source varchar not null, reading integer, poi_id varchar not null, fact varchar not null, value varchar
);
comment on table _data.listings is
'One row per fact that a places file stated. An edit by SQL has no reading, and outranks all others.';

create table _data.relations (source varchar not null, user_id varchar not null, friend_id varchar);
comment on table _data.relations is
'One row per source and friendship that it stated, in each direction, or user whose outside scores it gave.';

create table _data.merged (twin_id varchar not null, poi_id varchar not null);
comment on table _data.merged is 'One row per id that now stands for another place.';

create table _data.horizon (kept_from timestamptz not null);
comment on table _data.horizon is 'At most one row: check-ins before this instant are not kept.';

create table _data.fingerprints (table_name varchar not null, fingerprint hugeint);
comment on table _data.fingerprints is 'One row per table that SQL may change: its digest as mati_db last left it.';
insert into _data.fingerprints values ('checkins', null), ('pois', null), ('friendships', null);

create table _data.stale (cause varchar not null);
comment on table _data.stale is 'One row per kind of correction that the served model has not seen.';

create table _data.stamp (built_by varchar, last_run_id integer not null);
comment on table _data.stamp is 'One row: the digest of the code that built the macros and the model.';
insert into _data.stamp select null, coalesce(max(run_id), 0) from runs;

create table _data.owned (name varchar not null);
comment on table _data.owned is 'One row per public table, view or macro that mati_db made, and so may replace.';
insert into _data.owned select unnest(['recommend', 'explain_score', 'audience']);
insert into _data.owned
select
    unnest([
        'depth', 'em_iterations', 'em_place_rhythms', 'em_rhythms', 'em_source_weights', 'place_acts', 'pool_scores',
        'psi', 'ranker_weights', 'recommendations', 'slab_factors', 'slab_probability', 'slabs', 'slot_similarity',
        'slots', 'tuning_curves', 'user_acts', 'user_similarity', 'utp_counts'
    ])
from duckdb_schemas()
where database_name = current_database() and schema_name = '_fit';

-- Format 0001 recorded sources by load. A load of one named source can be traced, and any other stands as a whole.
create temp table old_loads as
select
    run_id,
    details ->> 'table' as loaded,
    case
        when
            json_array_length(details, 'sources') = 1
            and (details ->> '$.sources[0]') not in ('DataFrame', 'standard input')
            then details ->> '$.sources[0]'
        else 'run ' || run_id
    end as source
from runs
where kind = 'load';

create temp macro only_source(table_name) as (
    select case when count(distinct source) = 1 then min(source) else 'format 0001' end
    from old_loads
    where loaded = table_name
);

insert into _data.readings select 0, run_id, source, source from old_loads;

insert into _data.relations
select only_source('friendships'), user_id, friend_id from friendships
union all
select distinct only_source('base_scores'), user_id, null from base_scores;

insert into _data.listings
select only_source('pois'), 0, poi_id, fact, value
from (
    select
        poi_id,
        unnest(['poi_id', 'name', 'category', 'position', 'timezone', 'is_active']) as fact,
        unnest([poi_id, name, category, latitude || ' ' || longitude, timezone, is_active::varchar]) as value
    from _data.old_listings
)
where value is not null;

-- Format 0001 did not record who stated a fact. Each check-in at a place now vouches for what they added up to, and
-- the single positions go. A place whose check-ins are gone keeps its facts under no user, until the next `forget`.
insert into _data.sightings by name
with sighted as (
    select
        poi_id,
        arg_max(name, (last_day, checkins, name)) as name,
        arg_max(category, (last_day, checkins, category)) as category,
        median(latitude) as latitude,
        case
            when max(longitude) - min(longitude) > 180 then quantile_disc(longitude, 0.5) else median(longitude)
        end as longitude,
        arg_max(timezone, (last_day, checkins, timezone)) as timezone,
        arg_max(is_active, (last_day, checkins, is_active)) as is_active
    from (select *, unnest(range(checkins)) as copy_number from _data.old_sightings)
    group by poi_id
)

select
    coalesce(old_loads.source, 'format 0001') as source,
    0 as reading,
    checkins.user_id,
    coalesce(checkins.poi_id, sighted.poi_id) as poi_id,
    checkins.is_wall_clock,
    case
        when checkins.is_wall_clock then checkins.local_time else make_timestamp(epoch_us(checkins.checked_in_at))
    end as moment,
    sighted.* exclude (poi_id)
from checkins
left join old_loads on checkins.run_id = old_loads.run_id
full join sighted on checkins.poi_id = sighted.poi_id
order by checkins.user_id, moment;

drop table _data.old_listings;
drop table _data.old_sightings;

-- Ambiguous abbreviations are now refused, so a stored one gives way to the zone that it was read as.
update settings
set value = to_json(meanings.zone)
from (
    values ('ACT', 'Australia/Darwin'), ('ART', 'Africa/Cairo'), ('AST', 'America/Anchorage'), ('BST', 'Asia/Dhaka'),
    ('CST', 'America/Chicago'), ('ECT', 'Europe/Paris'), ('IST', 'Asia/Kolkata'), ('NST', 'Pacific/Auckland'),
    ('SST', 'Pacific/Guadalcanal')
) as meanings (abbreviation, zone)
where settings.name = 'default_timezone' and upper(settings.value) = to_json(meanings.abbreviation)::varchar;
