-- One row per place that the model knows and `pois` has lost.
select poi_key, poi_id from _fit.poi_keys anti join pois using (poi_id);
