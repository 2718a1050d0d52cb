-- One row per pair (see slab_sources, with list_id, poi_id and a base score): the mean of the joint
-- Prν(l|u)·Pr(z|u,l) over the user's own slabs (Eq. 16, 18). Over all slabs, time would cancel.
-- Reads: _fit.user_slabs, _fit.with_probability
create macro _fit.depths(pairs) as table
    with in_own_slabs as (
        select pair.*, user_slabs.slab_id
        from query_table(pairs) as pair
        inner join _fit.user_slabs on pair.user_key = user_slabs.user_key
    )

    select list_id, poi_id, any_value(base) * sum(_fit.summable(probability)) / count(*) as depth
    from _fit.with_probability('in_own_slabs')
    group by list_id, poi_id;
