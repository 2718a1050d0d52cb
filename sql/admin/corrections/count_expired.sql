-- One row: how many check-ins are from before $kept_from, or else the stored horizon, and how many are not.
select
    count(*) filter (checked_in_at < coalesce($kept_from::timestamptz, (select kept_from from _data.horizon)))
        as expired,
    count(*) - expired as kept
from checkins;
