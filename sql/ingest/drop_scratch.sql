-- Frees the rows that one load held while it worked.
drop table if exists temp.load_cells;
drop table if exists temp.load_csv_errors;
drop table if exists temp.load_csv_scans;
drop table if exists temp.load_staged;
drop table if exists temp.load_rejects;
drop table if exists temp.load_stated;
drop table if exists temp.load_listed;
drop table if exists temp.load_arrivals;
drop table if exists temp.load_named;
drop table if exists temp.load_listings;
drop table if exists temp.load_places;
drop table if exists temp.load_changes;
drop table if exists temp.load_scores;
drop view if exists temp.load_incoming;
drop view if exists temp.load_zone_names;
drop view if exists temp.load_located;
drop view if exists temp.load_stream;
