-- One row per visited place, with all that scoring reads of it.
-- `bustle` is the log of the visitors in its district, and `block_bustle` of those within a few hundred metres.
-- Its `kind` is its category, or else its likeliest rhythm. If it is offered, `hours` is for hour_lift, and
-- `rare_hours` has a bit for each half hour of the day at which it is rarely open.
-- Reads: _fit.poi_keys, place_categories, place_totals
-- Inputs: hour_rows, rhythm_posterior
create temp table place_rows as
with kinds as (
    select
        poi_key,
        list_value(*columns('^rhythm_\d+$')) as rhythm_mix,
        coalesce(place_categories.category, 'rhythm ' || list_position(rhythm_mix, list_max(rhythm_mix))) as kind
    from rhythm_posterior
    inner join place_categories using (poi_key)
),

weeks as (
    select poi_key, rare_hours::bigint as rare_hours, hours::varchar as hours
    from hour_rows
)

select
    place_totals.*,
    poi_keys.poi_id,
    poi_keys.position,
    ln(sum(place_totals.visitors) over (
        partition by _fit.cell_of(poi_keys.latitude, poi_keys.longitude, 1)
    ))::float as bustle,
    ln(sum(place_totals.visitors) over (
        partition by _fit.cell_of(poi_keys.latitude, poi_keys.longitude, 0)
    ))::float as block_bustle,
    kinds.rhythm_mix,
    kinds.kind,
    shares.kind_share,
    weeks.rare_hours,
    weeks.hours
from place_totals
inner join _fit.poi_keys on place_totals.poi_key = poi_keys.poi_key
inner join kinds on place_totals.poi_key = kinds.poi_key
inner join (
    select kind, (sum(visitors) / sum(sum(visitors)) over ())::float as kind_share
    from kinds
    inner join place_totals using (poi_key)
    group by kind
) as shares on kinds.kind = shares.kind
left join weeks on place_totals.poi_key = weeks.poi_key
order by place_totals.poi_key;

-- A query fetches a few hundred of these rows. Compressed text would be unpacked for a hundred thousand.
create table _fit.places as select * exclude (poi_id, hours) from place_rows where false;
alter table _fit.places add column poi_id varchar using compression uncompressed; -- noqa: PRS
alter table _fit.places add column hours varchar using compression uncompressed;
insert into _fit.places by name select * from place_rows;
