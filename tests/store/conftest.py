import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest

import mati_db
from mati_db import synthetic

CLIENT = """
import sys, duckdb
con = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True")
print(flush=True)
for query in sys.stdin:
    print(con.execute(query).fetchall(), flush=True)
con.close()
"""


class Analyst:
    """A stock DuckDB client in another process."""

    def __init__(self, process):
        self.process = process
        assert process.stdout.readline() == "\n"

    def ask(self, query):
        print(query, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().strip()


@pytest.fixture(scope="session")
def analyst():
    @contextmanager
    def attached(path, *, read_only):
        command = [sys.executable, "-c", CLIENT, path, str(read_only)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            yield Analyst(process)

    return attached


@pytest.fixture(scope="session")
def crash_in(analyst):
    """Leaves a commit that only the write-ahead log holds."""

    def crash(path, query="create table notes as select 'kept' as note"):
        with analyst(path, read_only=False) as client:
            client.ask(query)
            client.process.kill()
        assert Path(f"{path}.wal").exists()

    return crash


@pytest.fixture(scope="session")
def village():
    return synthetic.city(users=12, places=30)


@pytest.fixture(scope="session")
def village_path(village, tmp_path_factory):
    path = tmp_path_factory.mktemp("village") / "city.duckdb"
    with mati_db.connect(path) as db:
        db.load_checkins(village.checkins.merge(village.pois))
        db.fit(min_visitors=0)
    return path


@pytest.fixture
def path(village_path, tmp_path):
    return Path(shutil.copy(village_path, tmp_path))


@pytest.fixture(scope="session")
def visit():
    return lambda user: pd.DataFrame({"user_id": [user], "poi_id": "0", "checked_in_at": "2024-10-01T12:00:00Z"})


@pytest.fixture(scope="session")
def leftovers():
    return lambda path: sorted({other.name for other in path.parent.iterdir()} - {path.name, f"{path.name}.lock"})
