-- The aspects, each of which cuts local time into slots numbered from 0. To add one, give it a row and a branch here.
-- A slot may be no finer than a quarter of an hour.
create view _fit.aspects (aspect, default_slabs, slot_names, unit) as
values
('month', 4, ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'], ''),
('week_of_month', 2, ['1st', '2nd', '3rd', '4th', '5th'], ' week'),
('weekday', 2, ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'], ''),
('hour', 18, range(24)::varchar[], 'h'),
('quarter_hour', 2, [':00', ':15', ':30', ':45'], '');

create macro _fit.slot_at(aspect, local_time) as (
    case aspect
        when 'month' then month(local_time) - 1
        when 'week_of_month' then (day(local_time) - 1) // 7
        when 'weekday' then isodow(local_time) - 1
        when 'hour' then hour(local_time)
        when 'quarter_hour' then minute(local_time) // 15
    end
);
