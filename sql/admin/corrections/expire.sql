-- Drops the check-ins from before the horizon, with what they stated.
create or replace temp table load_named as
select poi_id from checkins where checked_in_at < (select kept_from from _data.horizon)
union
select poi_id from _data.sightings where moment < (select load_utc_clock(kept_from) from _data.horizon);

delete from checkins where checked_in_at < (select kept_from from _data.horizon);
delete from _data.sightings where moment < (select load_utc_clock(kept_from) from _data.horizon);
