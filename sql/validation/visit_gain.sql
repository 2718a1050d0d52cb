-- One row per list length: the discounted gain of `lists` on the one hidden visit behind each query.
-- Inputs: $lengths, lists, visits
select lengths.n, coalesce(sum(_fit.summable(_fit.discount(found.rank))), 0) as gain
from unnest($lengths) as lengths (n)
left join (select lists.rank from lists semi join visits using (query_id, poi_id)) as found on lengths.n >= found.rank
group by lengths.n
order by lengths.n;
