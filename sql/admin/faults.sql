-- One row per check that the model fails.
-- Reads: _fit.crowd, _fit.place_slabs, _fit.places, _fit.pool, _fit.user_slabs, em_rhythms, em_source_weights
-- Reads: ranker_weights
select 'a score is not a finite number' as fault
from _fit.pool
having count(*) filter (not coalesce(isfinite(ubcf + usg + mati_plus), false)) > 0
union all
select 'a weight of the ranker is not a finite number'
from ranker_weights
having count(*) filter (not coalesce(isfinite(weight + activity_slope), false)) > 0
union all
select distinct profile || ' do not sum to one'
from (
    select 'the crowd''s slab shares' as profile, sum(share) as total from _fit.crowd
    union all
    select 'a user''s slab shares', sum(share) from _fit.user_slabs group by user_key
    union all
    select 'a place''s slab shares', sum(share) from _fit.place_slabs group by poi_key
    union all
    select 'a rhythm''s slab shares', sum(probability) from em_rhythms group by rhythm
    union all
    select 'a place''s rhythms', list_sum(rhythm_mix) from _fit.places
    union all
    select 'the source weights', user_weight + place_weight + rhythm_weight + crowd_weight from em_source_weights
)
where not coalesce(abs(total - 1) < 1e-6, false);
