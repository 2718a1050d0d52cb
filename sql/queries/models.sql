create or replace view models (model, description) as
values
('popular', 'distinct visitors'),
('ubcf', 'user-based collaborative filtering'),
('usg', 'user, social and geographical scores mixed'),
('ubcft', 'ubcf with weekday and weekend quotas'),
('usgt', 'usg with weekday and weekend quotas'),
('mati', 'usg under the MATI layer: slabs, psi, depth and the gate'),
('mati_plus', 'the default: many signals and time, with learnt weights'),
('mati_custom', 'the scores in base_scores under the MATI layer');

comment on view models is 'One row per name that `model` accepts.';
