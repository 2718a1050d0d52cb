-- One row per model and segment of users in the newest evaluation, for lists of ten.
select
    evaluations.*,
    try_cast(regexp_extract(evaluations.segment, '^\d+') as integer) as fewest_places,
    strftime(runs.started_at, '%Y-%m-%d') as run_on,
    runs.run_id < (select max(fits.run_id) from runs as fits where fits.kind = 'fit') as predates_fit
from evaluations
inner join runs on evaluations.run_id = runs.run_id
where evaluations.n = 10 and evaluations.run_id = (select max(newest.run_id) from evaluations as newest)
order by evaluations.ndcg desc, evaluations.model asc;
