-- One row per aspect (by its place in $aspects, from 1) and pair of slots: the summed similarity of the places visited
-- in the two, over one round's users who were active in both.
-- Reads: _fit.slot_at, checkins, sampling_rounds
-- Inputs: $aspects, $measure, $sampling_round, $visited_places
with slot_visits as (
    select distinct
        drawn.user_number,
        checkins.poi_id,
        chosen.aspect_number::utinyint as aspect_number,
        _fit.slot_at(chosen.aspect, checkins.local_time)::smallint as slot
    from checkins
    inner join sampling_rounds as drawn on checkins.user_id = drawn.user_id
    cross join unnest($aspects) with ordinality as chosen (aspect, aspect_number)
    where drawn.sampling_round = $sampling_round and checkins.local_time is not null
),

sizes as (
    select user_number, aspect_number, slot, count(*)::integer as places
    from slot_visits
    group by all
),

in_common as (
    select a.user_number, a.aspect_number, a.slot as slot_a, b.slot as slot_b, count(*)::integer as shared
    from slot_visits as a
    inner join slot_visits as b
        on a.user_number = b.user_number and a.aspect_number = b.aspect_number and a.poi_id = b.poi_id
    where a.slot < b.slot
    group by all
)

select
    a.aspect_number,
    a.slot as slot_a,
    b.slot as slot_b,
    count(*) as support,
    sum(_fit.summable(case $measure
        when 'cosine' then _fit.cosine(coalesce(in_common.shared, 0), a.places, b.places)
        when 'pearson' then _fit.pearson(coalesce(in_common.shared, 0), a.places, b.places, $visited_places)
    end)) as total
from sizes as a
inner join sizes as b on a.user_number = b.user_number and a.aspect_number = b.aspect_number and a.slot <= b.slot
left join in_common
    on
        a.user_number = in_common.user_number and a.aspect_number = in_common.aspect_number
        and a.slot = in_common.slot_a and b.slot = in_common.slot_b
group by all;
