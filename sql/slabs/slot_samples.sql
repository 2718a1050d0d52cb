-- One row per aspect and pair of slots: the summed similarity of the places visited in the two, over one round's
-- users who were active in both.
with slot_visits as (
    select distinct
        chosen.aspect,
        checkins.user_id,
        checkins.poi_id,
        _fit.slot_at(chosen.aspect, checkins.local_time) as slot
    from checkins
    inner join sampling_rounds on checkins.user_id = sampling_rounds.user_id
    cross join unnest($aspects) as chosen (aspect)
    where sampling_rounds.sampling_round = $sampling_round
),

sizes as (
    select aspect, user_id, slot, count(*) as places
    from slot_visits
    group by all
),

in_common as (
    select a.aspect, a.user_id, a.slot as slot_a, b.slot as slot_b, count(*) as shared
    from slot_visits as a
    inner join slot_visits as b on a.aspect = b.aspect and a.user_id = b.user_id and a.poi_id = b.poi_id
    where a.slot <= b.slot
    group by all
)

select
    a.aspect,
    a.slot as slot_a,
    b.slot as slot_b,
    count(*) as support,
    sum(_fit.steady(case $measure
        when 'cosine' then _fit.cosine(in_common.shared, a.places, b.places)
        when 'pearson' then _fit.pearson(coalesce(in_common.shared, 0), a.places, b.places, $visited_places)
    end)) as total
from sizes as a
inner join sizes as b on a.aspect = b.aspect and a.user_id = b.user_id and a.slot <= b.slot
left join in_common
    on a.aspect = in_common.aspect and a.user_id = in_common.user_id
    and a.slot = in_common.slot_a and b.slot = in_common.slot_b
group by all;
