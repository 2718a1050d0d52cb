-- 0 to 4 for a count of 0, 1–2, 3–14, 15–62 and 63 or more. Source weights are learnt per bucket.
create macro _fit.evidence_bucket(n) as (
    case when n >= 63 then 4 when n >= 15 then 3 when n >= 3 then 2 when n >= 1 then 1 else 0 end
);
