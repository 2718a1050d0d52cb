-- Reads: _fit.all_options, _fit.base_scores, _fit.checked, _fit.final_scores, _fit.is_in_use, _fit.known_place
-- Reads: _fit.mati_layer, _fit.model_scores, _fit.one_query, _fit.places, _fit.places_behind, _fit.score_parts
-- Reads: _fit.users, slabs
create or replace macro explain_score(who, place, model := null, visit_time := null) as table
    with the_query as (
        select * from _fit.one_query(who, 1, model, visit_time)
        where _fit.is_in_use($this_model)
    ),

    the_request as materialized (
        select * from _fit.checked('the_query')
    ),

    the_place as materialized (
        select * from _fit.known_place(place)
    ),

    scores as materialized (
        select * from _fit.model_scores('the_request')
    ),

    options as (
        select * from _fit.all_options('the_request', 'scores', 'the_place')
    ),

    finals as (
        select * from _fit.final_scores('options')
    ),

    -- The gate's verdict is shown for every model, over usg unless the base is the user's own.
    as_mati as (
        select the_request.* replace (if(the_request.base = 'custom', 'custom', 'usg') as base)
        from the_request
    ),

    mati_base as (
        select found.query_id as list_id, as_mati.user_key, found.poi_id, found.score as base
        from _fit.base_scores('as_mati') as found
        cross join as_mati
    ),

    layer as materialized (
        select * from _fit.mati_layer('mati_base')
    ),

    timing as (
        select
            _fit.mask_jaccard(users.slabs, places.slabs) as psi,
            list(slabs.label order by slabs.slab_id) filter (get_bit(users.slabs & places.slabs, slabs.slab_id) = 1)
                as shared_slabs
        from _fit.users
        semi join the_request on users.user_key = the_request.user_key
        cross join _fit.places
        semi join the_place on places.poi_id = the_place.poi_id
        cross join slabs
        where (select the_place.is_offered from the_place)
        group by users.slabs, places.slabs
    ),

    verdict as (
        select
            the_request.user_id,
            the_place.poi_id,
            the_request.model,
            case
                when not the_place.is_offered then 'private'
                when listed.poi_id is null then if(the_place.is_active, 'visited', 'closed')
                when listed.source <> 'popular' then 'scored'
                when the_request.base = 'popular' then 'scored'
                when the_request.by_popularity then 'unknown user'
                when the_place.poi_id in (select scores.poi_id from scores) then 'no evidence'
                else 'outside the pool'
            end as status,
            case
                when listed.poi_id is null then null
                when listed.source = 'popular' then 'popular'
                when listed.time_layer = 'mati' and layer.from_psi is not null then 'mati'
                else listed.base
            end as recipe,
            listed.score,
            listed.probability
        from the_request
        cross join the_place
        left join finals as listed on true
        left join layer on the_place.poi_id = layer.poi_id
    )

    select
        verdict.user_id,
        verdict.poi_id,
        verdict.model,
        verdict.status,
        parts.signal,
        verdict.score * parts.part / sum(parts.part) over () as contribution,
        parts.part / sum(parts.part) over () as share,
        parts.log_lift,
        verdict.score,
        verdict.probability as slab_probability,
        behind.because_of,
        coalesce(timing.shared_slabs, []) as shared_slabs,
        timing.psi,
        (select any_value(layer.mean_psi) from layer) as mean_psi,
        coalesce((select bool_or(layer.is_open) from layer), false) as gate_open,
        parts.meaning
    from verdict
    left join _fit.score_parts('the_request', 'the_place', 'layer') as parts on verdict.recipe = parts.recipe
    cross join _fit.places_behind('the_request', 'the_place') as behind
    left join timing on true
    order by contribution desc, parts.signal;

comment on macro table explain_score is -- noqa: PRS
'One row per signal: its contribution to a place''s score for a user. Or one row on why the place is absent.';
