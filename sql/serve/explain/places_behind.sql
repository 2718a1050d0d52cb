-- One row: up to three of a request's visited places that lead to a place, by visitors in common, outings and nearness.
-- Reads: _fit.outings, _fit.own_visits, _fit.places, _fit.poi_keys, _fit.visits
create macro _fit.places_behind(request, place) as table
    with target as (
        select places.poi_key, places.visitors, poi_keys.position
        from _fit.places
        inner join _fit.poi_keys on places.poi_key = poi_keys.poi_key
        semi join query_table(place) as chosen on places.poi_id = chosen.poi_id and chosen.is_offered
    ),

    its_visitors as (
        select visits.user_key
        from _fit.visits
        semi join target on visits.poi_key = target.poi_key
    ),

    in_common as (
        select visits.poi_key, count(*) as shared
        from _fit.visits
        semi join its_visitors on visits.user_key = its_visitors.user_key
        group by visits.poi_key
    ),

    links as (
        select
            places.poi_id,
            _fit.cosine(coalesce(in_common.shared, 0), places.visitors, target.visitors)
            + coalesce(outings.strength, 0)
            + coalesce(_fit.nearness(_fit.km(poi_keys.position, target.position)), 0) / 20 as strength
        from _fit.own_visits(request) as own
        inner join _fit.places on own.poi_key = places.poi_key
        inner join _fit.poi_keys on own.poi_key = poi_keys.poi_key
        inner join target on own.poi_key <> target.poi_key
        left join in_common on own.poi_key = in_common.poi_key
        left join _fit.outings on own.poi_key = outings.poi_key and target.poi_key = outings.other_key
    )

    select coalesce(list(poi_id order by strength desc, poi_id)[:3], []) as because_of
    from links
    where strength > 0;
