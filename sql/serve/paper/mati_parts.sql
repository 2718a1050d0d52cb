-- The rows of `scored` (list_id, user_key, poi_id, base), each with its base rank and the mean Ψ of its list's
-- first 10. The first 100 also have Ψ and depth, each over its maximum in the list.
-- Reads: _fit.depths, _fit.places, _fit.users
create macro _fit.mati_parts(scored) as table
    with by_base as materialized (
        select
            pair.list_id,
            pair.user_key,
            pair.poi_id,
            pair.base::double as base,
            users.timed_places,
            places.poi_key,
            places.timed_visitors,
            places.slab_shares,
            places.rhythm_mix,
            coalesce(_fit.mask_jaccard(users.slabs, places.slabs), 0) as psi,
            row_number() over (partition by pair.list_id order by pair.base desc, pair.poi_id) as base_rank
        from _fit.places
        right join (_fit.users inner join query_table(scored) as pair on users.user_key = pair.user_key)
            on places.poi_id = pair.poi_id
        where pair.base > 0
    ),

    front as (
        select * from by_base
        where base_rank <= 100
    ),

    timed as (
        select by_base.*, depths.depth, if(by_base.base_rank <= 100, by_base.psi, null) as front_psi
        from by_base
        left join _fit.depths('front') as depths on by_base.list_id = depths.list_id and by_base.poi_id = depths.poi_id
    )

    select
        list_id,
        poi_id,
        base,
        base_rank,
        _fit.scaled(front_psi, max(front_psi) over mine) as scaled_psi,
        _fit.scaled(depth, max(depth) over mine) as scaled_depth,
        avg(if(base_rank <= 10 and timed_places > 0, _fit.summable(psi), null)) over mine as mean_psi
    from timed
    window mine as (partition by list_id);
