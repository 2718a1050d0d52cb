-- The names that `model` accepts. `base` is where a model's scores come from (see model_scores), and `time_layer` what
-- then weighs them: a model of the visit, MATI, or weekday and weekend quotas from one of the two leanings.
-- It is a constant, so that a query plans only the steps that its model needs, and text, which is quickest to plan.
create macro _fit.model_map() as '{
    popular = {base: popular, time_layer: none},
    ubcf = {base: ubcf, time_layer: none},
    usg = {base: usg, time_layer: none},
    ubcft = {base: ubcf, time_layer: unweighted quotas},
    usgt = {base: usg, time_layer: weighted quotas},
    mati = {base: usg, time_layer: mati},
    mati_plus = {base: mati_plus, time_layer: visit},
    mati_custom = {base: custom, time_layer: mati}
}'::map (varchar, struct(base varchar, time_layer varchar));

create macro _fit.model_named(model_name) as _fit.model_map()[coalesce(model_name::varchar, $default_model)];

-- One row per model.
create view _fit.models as
select unnest(map_keys(_fit.model_map())) as model, unnest(map_values(_fit.model_map()), max_depth := 2);
