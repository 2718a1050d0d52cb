-- One row per tested user and list length: how well `lists` found the places hidden from them (Eq. 29).
-- A user who got no list scores 0.
-- Reads: truth
-- Inputs: $lengths, lists
with tested as (
    select distinct user_id, places, hidden from truth
),

hits as (
    select lists.user_id, lists.n, count(*) as hits, sum(_fit.summable(_fit.discount(lists.rank))) as gain
    from lists
    semi join truth using (user_id, poi_id)
    group by lists.user_id, lists.n
)

select
    tested.user_id,
    tested.places,
    case when tested.places < 5 then '1-4 places' when tested.places < 15 then '5-14 places' else '15+ places' end
        as segment,
    lengths.n,
    coalesce(hits.hits, 0) / lengths.n as "precision",
    coalesce(hits.hits, 0) / tested.hidden as recall,
    _fit.f1(coalesce(hits.hits, 0), lengths.n, tested.hidden) as f1,
    coalesce(hits.gain, 0)
    / list_sum(list_transform(generate_series(1, least(lengths.n, tested.hidden)), lambda rank: _fit.discount(rank)))
        as ndcg,
    (hits.hits is null)::double as failure_rate
from tested
cross join unnest($lengths) as lengths (n)
left join hits on tested.user_id = hits.user_id and lengths.n = hits.n
order by lengths.n, tested.user_id;
