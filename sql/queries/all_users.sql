select distinct user_id from checkins order by user_id;
