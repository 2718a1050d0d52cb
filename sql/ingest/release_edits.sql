-- Removes one row per edit by SQL that this load overrules: a places file now says something new of that fact, or,
-- loaded by hand, names a place that was deleted.
delete from _data.listings
using load_listed
where
    listings.reading is null and listings.poi_id = load_listed.poi_id
    and if(
        listings.fact = 'deleted',
        not $is_repeated,
        listings.fact = load_listed.fact and load_listed.is_news and load_listed.differs
    );
