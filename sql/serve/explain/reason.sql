-- One short sentence for an app. It names only the asker's own places, and speaks of others only as a crowd.
create macro _fit.reason(visits, cause, near_km, hour_lift, local_day, is_personal) as concat_ws(
    ', and ',
    case
        when visits > 1 then 'You have been here ' || visits || ' times'
        when visits = 1 then 'You have been here before'
        when near_km < 0.5 then 'A short walk away'
        when cause.km < 1 then 'Near ' || cause.name
        when cause.name is not null then 'Popular with people who go to ' || cause.name
        when is_personal then 'Close to your tastes'
        when near_km is not null then 'Popular around here'
        else 'A popular place'
    end,
    -- A night belongs to the day on which it began.
    case when hour_lift > 0.3
            then 'busy on ' || dayname(date '1970-01-01' + floor(local_day - 1 / 6)::integer) || ' ' || case
                    when _fit.week_hour(local_day) % 24 between 4 and 11 then 'mornings'
                    when _fit.week_hour(local_day) % 24 between 12 and 16 then 'afternoons'
                    when _fit.week_hour(local_day) % 24 between 17 and 20 then 'evenings'
                    else 'nights'
                end
    end
);
