-- One row: what is loaded.
select
    count(*) as checkins,
    count(distinct user_id) as users,
    (select count(*) from pois) as places,
    (select count(*) from pois where not is_active) as closed_places,
    (select count(*) // 2 from friendships) as friendships,
    (select count(*) from base_scores) as base_scores,
    (select count(*) from rejected_rows) as rejected_rows,
    min(checked_in_at) as first_checkin,
    max(checked_in_at) as last_checkin
from checkins;
