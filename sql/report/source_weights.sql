-- One row per bucket of a user's places and of a place's visitors: the weights of the four sources.
-- Reads: em_source_weights
select user_bucket, place_bucket, user_weight, place_weight, rhythm_weight, crowd_weight
from em_source_weights
order by user_bucket, place_bucket;
