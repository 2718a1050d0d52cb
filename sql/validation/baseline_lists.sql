-- One row per visit of a task and place in the list of a simple rule: popular, near and busy at that hour. For the
-- `next` tasks, the user's own recent places at that hour come first.
-- Reads: _fit.offered, _fit.places, held_out_stops, task_visits
-- Inputs: $task
with own as (
    select
        stop.query_id,
        stop.poi_id,
        sum(_fit.summable(exp((stop.at_day - _fit.day_of(visit.checked_in_at)) / 30) * if(
            $task = 'next', 0.05 + exp(6.5 * (cos(2 * pi() * (_fit.day_of(visit.local_time) - stop.local_day)) - 1)), 1
        ))) as habit
    from held_out_stops as stop
    inner join task_visits as visit on stop.query_id = visit.query_id
    group by stop.query_id, stop.poi_id
),

crowd as (
    select
        visit.query_id,
        places.poi_id,
        ln(places.visitors)
        - 1.5 * ln(coalesce(_fit.km(places.position, _fit.position_of(visit.latitude, visit.longitude)), 20) + 0.1)
        + if(
            $task = 'next_untimed', 0, _fit.hour_lift(places.hours, _fit.week_hour(_fit.day_of(visit.local_time))) / 2
        ) as score
    from _fit.places
    semi join _fit.offered on places.poi_key = offered.poi_key
    cross join task_visits as visit
    anti join own on visit.query_id = own.query_id and places.poi_id = own.poi_id and $task <> 'stranger'
    where places.poi_id <> visit.before_id
),

best as (
    select query_id, max_by(poi_id, (score, poi_id), 10) as poi_ids
    from (
        select * from crowd
        union all
        select query_id, poi_id, 100 + habit from own where $task like 'next%'
    )
    group by query_id
)

select query_id, unnest(poi_ids) as poi_id, generate_subscripts(poi_ids, 1) as rank from best;
