-- One row per slab: a time for which mati_plus answers when asked for the slab. It is the crowd's busiest hour there,
-- in a year that no check-in is near.
-- Reads: _fit.crowd_hours, _fit.layout, _fit.slab_at
-- Inputs: $aspects
create table _fit.slab_times as
select
    _fit.slab_at(moments.moment, layout.layout) as slab_id,
    min_by(moments.moment, (-crowd_hours.share, moments.moment))::varchar as visit_time
from (
    select
        unnest(
            range(
                timestamp '2200-01-01',
                timestamp '2201-01-01',
                to_minutes(if(list_contains($aspects, 'quarter_hour'), 15, 60))
            )
        ) as moment
) as moments
inner join _fit.crowd_hours on _fit.week_hour(_fit.day_of(moments.moment)) = crowd_hours.week_hour
cross join _fit.layout
group by slab_id;
