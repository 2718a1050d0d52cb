-- One row per weekday (0 is Monday) and hour of local time: the check-ins of the user $who, or of everyone if null.
select isodow(local_time) - 1 as weekday, hour(local_time) as hour_of_day, count(*) as checkins
from checkins
where local_time is not null and ($who::varchar is null or user_id = $who)
group by all;
