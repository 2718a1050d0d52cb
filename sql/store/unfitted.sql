-- Stand-ins that name the next step until the first fit replaces them.
create macro if not exists _data.no_model() as table
    select
        unnest({
            'user_id': null, 'rank': 0, 'poi_id': null, 'score': 0, 'source': null,
            'name': null, 'category': null, 'latitude': 0, 'longitude': 0
        })
    where error('There is no model yet. Run `mati fit` or db.fit() first.');

create macro if not exists recommend(
    who, n := 10, model := null, visit_time := null, near_lat := null, near_lon := null, radius_km := null,
    categories := null, exclude_pois := null, only_pois := null
) as table from _data.no_model();

create macro if not exists explain_score(who, place, model := null, visit_time := null) as table
    from _data.no_model();

create macro if not exists audience(place, n := 10, model := null, visit_time := null) as table
    from _data.no_model();
