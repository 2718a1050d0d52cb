-- One row: what has been loaded since the last fit, and since users were last scored by a fit or a refresh.
with later_loads as (
    select
        runs.details ->> 'table' as loaded,
        (runs.details ->> 'added')::bigint as added,
        (runs.details ->> 'updated')::bigint as updated,
        (runs.details ->> 'retimed')::bigint as retimed
    from runs
    where runs.kind = 'load' and runs.run_id > (select marks.fitted_run from _fit.fit_record as marks)
)

select
    marks.scored_run,
    marks.fitted_at,
    round(epoch(now() - marks.fitted_at) / 86400, 3) as model_age_days,
    (select count(*) from checkins where run_id > marks.fitted_run) as checkins_since_fit,
    (select count(distinct user_id) from checkins where run_id > marks.scored_run) as users_to_refresh,
    (select coalesce(sum(added), 0) from later_loads where loaded = 'friendships') as friendships_since_fit,
    (select coalesce(sum(updated), 0) from later_loads) as place_updates_since_fit,
    (select coalesce(sum(retimed), 0) from later_loads) as retimed_since_fit
from _fit.fit_record as marks;
