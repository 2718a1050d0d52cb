-- The log of a place's share of an hour of the week over the crowd's, and 0 if either is unknown.
-- `hours` has a character for each, which is far quicker to store and fetch than a list. A step is 0.1, and P is 0.
create macro _fit.hour_lift(hours, week_hour) as coalesce((ascii(hours[week_hour + 1]) - 80) * 0.1e0, 0e0);
