-- One integer that orders by a score below 4,096, then by the lower key. max(sort_key, k) finds a top k unsorted.
create macro _fit.sort_key(score, tie_key) as (score * 1048576e0)::bigint * 2147483648 - tie_key;
