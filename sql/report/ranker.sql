-- One row per signal of mati_plus, the heaviest first.
-- Reads: ranker_weights
select signal, meaning, weight, activity_slope
from ranker_weights
order by weight desc, signal asc;
