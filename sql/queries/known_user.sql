-- One row if the last fit or refresh scored this user.
select user_id from _fit.users
where user_id = $who;
