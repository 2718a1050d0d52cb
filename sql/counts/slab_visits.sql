-- One row per user, slab and place. Each visited pair weighs 1 in all, so one regular does not set a place's hours.
select
    utp.user_key,
    utp.slab_id,
    utp.poi_key,
    _fit.steady(utp.checkins / visits.checkins) as weight
from _fit.utp
inner join _fit.visits on utp.user_key = visits.user_key and utp.poi_key = visits.poi_key
semi join changed_users on utp.user_key = changed_users.user_key;
