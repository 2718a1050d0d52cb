-- One row: the mean F1@5 over $users tested users, of whom those in `scored_rows` have a hidden place in their pool.
-- Inputs: $users, scored_rows
select coalesce(sum(_fit.summable(f1)), 0) / $users as f1
from (
    select _fit.f1(list_sum(max_by(is_hit::integer, _fit.sort_key(score, line), 5)), 5, hidden) as f1
    from scored_rows
    group by pool, hidden
);
