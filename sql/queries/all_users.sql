-- One row per user with a check-in.
select distinct user_id from checkins order by user_id;
