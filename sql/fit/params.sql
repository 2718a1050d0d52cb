-- One row: the settings that the SQL reads. Tuning updates it.
-- The caps bound every step that pairs things, so that cost follows check-ins however busy a place or user is.
-- Inputs: $act_threshold, $candidates, $default_timezone, $eta, $min_visitors, $model_id, $neighbours
-- Inputs: $private_categories, $seed, $weekend_days
create table _fit.params as
select
    $model_id::varchar as model_id,
    $seed::bigint as seed,
    $candidates::integer as candidates,
    nullif($neighbours, 0)::integer as neighbours,
    if($neighbours = 0, 2147483647, 80) as visitor_cap,
    if($neighbours = 0, 2147483647, 100) as place_cap,
    if($neighbours = 0, 2147483647, 100) as friend_cap,
    if($neighbours = 0, 2147483647, 20) as distance_cap,
    $min_visitors::integer as min_visitors,
    list_transform($private_categories::varchar[], lambda category: lower(category)) as private_categories,
    $eta::double as eta,
    null::double as alpha,
    null::double as beta,
    null::double as phi,
    null::double[] as psi_range,
    $weekend_days::integer[] as weekend_days,
    $act_threshold::double as act_threshold,
    $default_timezone::varchar as default_timezone;
