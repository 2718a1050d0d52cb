-- One row per table that SQL may change, with a digest of its rows in any order.
create or replace view _data.live_fingerprints as
select
    'checkins' as table_name,
    sum(hash(user_id, poi_id, checked_in_at, local_time, utc_offset_minutes))::hugeint as fingerprint
from checkins
union all
select
    'pois',
    sum(
        hash(
            poi_id, name, category, latitude, longitude, timezone, is_active, is_public, opening_hours, other_categories
        )
    )
from pois
union all
select 'friendships', sum(hash(user_id, friend_id)) from friendships;

-- One row per table that SQL has changed since mati_db last wrote.
create or replace view _data.edited as
select table_name from (
    select * from _data.live_fingerprints
    except
    select * from _data.fingerprints
);
