-- One row per held-out visit in one part of a task, and place in its list from mati_plus, asked as an app would ask.
-- Reads: _fit.checked, _fit.in_context, _fit.listed, _fit.one_query, held_out_stops, task_visits
-- Inputs: $part, $parts, $task
with asked as (
    select
        plain.* replace (
            visit.query_id as query_id,
            if($task = 'stranger', null, visit.user_id) as user_id,
            if($task = 'next_untimed', null, visit.local_time::varchar) as visit_time,
            if($task like 'next%', null, visit.latitude) as near_lat,
            if($task like 'next%', null, visit.longitude) as near_lon,
            if($task = 'stranger', [visit.before_id], null) as exclude_pois,
            if($task like 'next%', 'include', 'exclude') as visited
        )
    from task_visits as visit
    cross join _fit.one_query(null) as plain
    where visit.query_id % $parts = $part
),

requests as materialized (
    select * from _fit.checked('asked', null)
),

stops as (
    select * from held_out_stops semi join requests using (query_id) where $task <> 'stranger'
),

contexts as materialized (
    select * from _fit.in_context('requests', 'stops')
)

select query_id, poi_id, rank from _fit.listed('contexts', null);
