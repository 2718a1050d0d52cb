-- One row per batch of the users to score. Each batch scans the global tables, so their number is bounded.
-- Inputs: $batch_users, $most_batches, $threads, scored_users
with numbered as (
    select
        user_key,
        (row_number() over (order by user_key) - 1)
        // greatest(least($batch_users, count(*) over () // $threads + 1), count(*) over () // $most_batches) as batch
    from scored_users
)

select list(user_key) as user_keys
from numbered
group by batch
order by batch;
