-- One row per place that a person's rows name, or that nobody's do any more.
create or replace temp table load_named as
select poi_id from _data.sightings where user_id = $user_id or user_id is null
union
select poi_id from checkins where user_id = $user_id
union
select poi_id from base_scores where user_id = $user_id;
