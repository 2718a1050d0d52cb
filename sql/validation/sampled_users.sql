-- One row per user whose check-ins a split reads: everyone, or in a large log the users of some regions, until they
-- have $most_checkins. Regions share few users, so a sample of them is as dense as the whole.
-- Reads: all_checkins, source_pois
-- Inputs: $most_checkins
create temp table sampled_users as
with homes as (
    select user_id, quantile_disc(_fit.cell_of(latitude, longitude, 3), 0.5) as region, count(*) as checkins
    from all_checkins
    inner join source_pois using (poi_id)
    group by user_id
),

regions as (
    select region
    from homes
    group by region
    qualify sum(sum(checkins)) over (order by _fit.sample_hash(region, 0)) - sum(checkins) < $most_checkins
)

select user_id from homes semi join regions using (region);

create or replace temp view source_checkins as select * from all_checkins semi join sampled_users using (user_id);
