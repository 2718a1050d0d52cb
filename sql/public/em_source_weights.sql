-- Inputs: weight_rows
create or replace table em_source_weights as
select
    user_bucket::integer as user_bucket,
    place_bucket::integer as place_bucket,
    user_weight,
    place_weight,
    rhythm_weight,
    crowd_weight
from weight_rows
order by user_bucket, place_bucket;

create index em_source_weights_bucket on em_source_weights (user_bucket, place_bucket);
comment on table em_source_weights is
'One row per bucket of user places and place visitors (0, 1-2, 3-14, 15-62, 63+): the four weights.';
