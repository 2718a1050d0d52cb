-- One row per user and pair of places that they visited one straight after the other, within 12 hours.
-- Reads: keyed_log
create or replace temp table moves as
select distinct user_key, poi_key, other_key
from (
    select user_key, poi_key, lead(poi_key) over trail as other_key, lead(at_day) over trail - at_day as gap
    from keyed_log
    window trail as (partition by user_key order by at_day, poi_key)
)
-- Rows with one and the same time come from a log that has only dates.
where gap between 1e-9 and 0.5 and poi_key <> other_key;
