-- One row per signal: its part in one request's score for one place, up to a common factor.
-- mati_plus multiplies, so its parts split the rise from a typical place's score of 1 in proportion to each
-- signal's `log_lift`, the log of the factor that it gives.
-- Reads: _fit.params, _fit.peers, _fit.poi_keys, _fit.signal_weight, _fit.signals, _fit.users, ranker_weights
create macro _fit.score_parts(request, place, layer) as table
    with person as materialized (
        select users.*
        from _fit.users
        semi join query_table(request) as asker on users.user_key = asker.user_key
    ),

    their_peers as (
        select peers.*
        from _fit.peers
        semi join person on peers.user_key = person.user_key
    ),

    pooled as materialized (
        select found.*, poi_keys.poi_id in (select chosen.poi_id from query_table(place) as chosen) as is_asked
        from _fit.signals('person', 'their_peers') as found
        inner join _fit.poi_keys on found.poi_key = poi_keys.poi_key
    ),

    terms as (
        select
            weights.signal,
            weights.meaning,
            any_value(_fit.signal_weight(weights, valued.activity, valued.is_loner))
            * (any_value(valued.x) filter (valued.is_asked) - avg(_fit.summable(valued.x))) as log_lift
        from (
            select is_asked, activity, is_loner, signal, x
            from (select is_asked, activity, is_loner, columns('^x_')::double from pooled)
            unpivot (x for signal in (columns('^x_')))
        ) as valued
        inner join ranker_weights as weights on valued.signal = 'x_' || weights.signal
        group by weights.signal, weights.meaning
    ),

    usg_parts as (
        select
            unnest(['neighbours', 'friends', 'distance']) as signal,
            unnest(['visits by similar users', 'visits by friends', 'nearness to their places']) as meaning,
            unnest([
                _fit.usg(pooled.u, 0, 0, params.alpha, params.beta),
                _fit.usg(0, pooled.s, 0, params.alpha, params.beta),
                _fit.usg(0, 0, pooled.g, params.alpha, params.beta)
            ]) as part
        from pooled
        cross join _fit.params
        where pooled.is_asked
    )

    select
        'mati_plus' as recipe,
        signal,
        meaning,
        log_lift * coalesce((exp(sum(log_lift) over ()) - 1) / nullif(sum(log_lift) over (), 0), 1) as part,
        log_lift
    from terms
    union all by name
    select 'usg' as recipe, * from usg_parts
    union all by name
    select
        'mati' as recipe,
        unnest(['psi', 'depth']) as signal,
        unnest(['overlap of slabs', 'the base score in their own slabs']) as meaning,
        unnest([from_psi, score - from_psi]) as part
    from query_table(layer)
    semi join query_table(place) using (poi_id)
    union all by name
    select whole.recipe, whole.signal, whole.meaning, 1 as part
    from (
        values
        ('mati_plus', 'typical_place', 'a typical place in their pool'),
        ('ubcf', 'neighbours', 'visits by similar users'),
        ('custom', 'base_score', 'the score that you loaded'),
        ('popular', 'popularity', 'number of visitors')
    ) as whole (recipe, signal, meaning);
