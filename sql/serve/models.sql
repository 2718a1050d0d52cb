-- One row per name that `model` accepts. `base` is where its scores come from (see base_scores), and `time_layer` what
-- then reorders them: 'mati' (mati_layer), or weekday and weekend quotas from one of the two leanings (quotas).
create view _fit.models (position, model, base, time_layer) as
values
(1, 'popular', 'popular', 'none'),
(2, 'ubcf', 'ubcf', 'none'),
(3, 'usg', 'usg', 'none'),
(4, 'ubcft', 'ubcf', 'unweighted quotas'),
(5, 'usgt', 'usg', 'weighted quotas'),
(6, 'mati', 'usg', 'mati'),
(7, 'mati_plus', 'mati_plus', 'none'),
(8, 'mati_custom', 'custom', 'mati');
