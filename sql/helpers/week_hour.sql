-- The hour of the week, from 0 at midnight on Monday, of a local time given in days since 1970.
create macro _fit.week_hour(local_day) as floor((local_day + 3e0) * 24e0 + 1e-6)::integer % 168;

create macro _fit.day_of(moment) as epoch_us(moment) / 86400e6;
