"""A file is served and changed alike by each supported release of DuckDB."""

import os
import subprocess
import sys

import pytest

USE = """
import sys, mati_db
db = mati_db.connect(sys.argv[1])
def answers():
    for view in db.sql("from duckdb_views() where not internal and schema_name = 'main'").view_name:
        db.sql(f"from {view}")
    lists = [db.recommend(1, model=model, visit_time="2026-01-09 19:00") for model in ("mati", "mati_plus")]
    print([rows.poi_id.tolist() for rows in lists], len(db.explain(1, lists[1].poi_id[0])), len(db.audience(0)))
answers()
exec(sys.argv[2])
answers()
"""


def test_each_release_serves_what_the_other_wrote(path):
    if not (other := os.environ.get("MATI_OTHER_PYTHON")):
        pytest.skip("MATI_OTHER_PYTHON names no Python that has mati_db with another release of DuckDB")
    turns = [(other, "db.fit()"), (sys.executable, "db.forget(2)"), (other, "db.forget(3)"), (sys.executable, "")]
    seen = []
    for python, change in turns:
        seen += subprocess.check_output([python, "-c", USE, path, change], text=True).splitlines()
    assert len(seen) == 2 * len(turns)
    assert seen[1:-1:2] == seen[2::2]
