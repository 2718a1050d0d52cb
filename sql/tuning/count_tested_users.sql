-- One row: how many users have a hidden visit.
select count(distinct user_id) as users from truth;
