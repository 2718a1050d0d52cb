-- One row per task of the newest evaluation: mati_plus beside the baseline.
select
    ours.task, ours.visits, ours.acc_1, ours.acc_5, ours.acc_10, ours.ndcg,
    rule.ndcg as baseline_ndcg, ours.ndcg / nullif(rule.ndcg, 0) as vs_baseline
from visit_evaluations as ours
inner join visit_evaluations as rule on ours.run_id = rule.run_id and ours.task = rule.task
where ours.model = 'mati_plus'
    and rule.model = 'baseline'
    and ours.run_id = (select max(evaluations.run_id) from evaluations)
order by ours.task like 'next%', ours.task;
