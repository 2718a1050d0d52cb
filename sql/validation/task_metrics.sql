-- One row: how well `lists` foresaw the visits of a task, with the strata of their sample undone.
-- Reads: task_visits
-- Inputs: lists
select
    count(*) as visits,
    sum(weight * coalesce(_fit.discount(lists.rank), 0)) / sum(weight) as ndcg,
    sum(weight * coalesce(lists.rank <= 1, false)::integer) / sum(weight) as acc_1,
    sum(weight * coalesce(lists.rank <= 5, false)::integer) / sum(weight) as acc_5,
    sum(weight * coalesce(lists.rank <= 10, false)::integer) / sum(weight) as acc_10
from task_visits
left join lists using (query_id, poi_id);
