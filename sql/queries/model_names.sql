-- The names that `model` accepts.
create macro _fit.model_names() as ['popular', 'ubcf', 'usg', 'ubcft', 'usgt', 'mati', 'mati_plus', 'mati_custom'];
