-- One row: the log's own calendar, in days. Dates past the fence are far after all the rest, and are taken for faults.
-- Recency is measured at the log's pace: a trend halves in a fifth of the time that the last 20% of visits took.
-- Reads: _fit.visits
create table _fit.clock as
with bulk as (
    select
        quantile_disc(first_date, 0.98) as late,
        late + greatest((late - quantile_disc(first_date, 0.02)) // 2, 30) as fence
    from _fit.visits
)

select
    any_value(bulk.fence) as fence,
    quantile_disc(visits.first_date, 0.999) as last_date,
    greatest((quantile_disc(visits.first_date, 0.999) - quantile_disc(visits.first_date, 0.8)) / 5, 1) as half_life
from _fit.visits
inner join bulk on visits.first_date <= bulk.fence;
