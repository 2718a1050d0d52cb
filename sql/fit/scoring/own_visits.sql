-- One row per user of the batch and place among their most recent.
-- Reads: _fit.params, _fit.visits
create macro _fit.own_visits(batch) as table
    select visits.*
    from _fit.visits
    semi join query_table(batch) as chosen on visits.user_key = chosen.user_key
    where visits.recency <= (select place_cap from _fit.params);
