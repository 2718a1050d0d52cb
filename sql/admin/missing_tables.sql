-- One row per table of the stored format that the catalogue lacks.
select
    unnest([
        'main.mati_format', 'main.checkins', 'main.pois', 'main.friendships', 'main.base_scores', 'main.rejected_rows',
        'main.settings', 'main.runs', 'main.evaluations', 'main.visit_evaluations',
        '_data.listings', '_data.sightings', '_data.forgotten',
        '_data.readings', '_data.relations', '_data.merged', '_data.horizon', '_data.fingerprints', '_data.stale',
        '_data.stamp', '_data.owned', '_data.opening_hours'
    ]) as table_name
except
select schema_name || '.' || table_name as table_name
from duckdb_tables()
where database_name = $catalog
order by table_name;
