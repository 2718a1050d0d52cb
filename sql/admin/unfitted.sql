-- What the public macros give until the first fit: an error that names the next step.
create or replace macro _data.no_model() as table
    select
        unnest({
            'user_id': null, 'rank': 0, 'poi_id': null, 'score': 0, 'source': null,
            'name': null, 'category': null, 'latitude': 0, 'longitude': 0
        })
    where error('There is no model yet. Run `mati fit` or db.fit() first.');
