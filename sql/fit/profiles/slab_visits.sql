-- One row per user, slab and place. Each visited pair weighs 1 in all, so one regular does not set a place's hours.
-- Reads: _fit.utp, _fit.visits, profiled_users
create or replace temp table slab_visits as
select
    utp.user_key,
    utp.slab_id,
    utp.poi_key,
    _fit.summable(utp.checkins / visits.checkins) as weight
from _fit.utp
inner join _fit.visits on utp.user_key = visits.user_key and utp.poi_key = visits.poi_key
semi join profiled_users on utp.user_key = profiled_users.user_key;
