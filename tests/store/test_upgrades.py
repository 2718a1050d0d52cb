"""A file made by the code of a released commit opens whole, and that commit's manual still holds."""

import io
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from typer.testing import CliRunner

import mati_db
from mati_db import model
from mati_db.cli import app
from mati_db.store import schema

RELEASE = "4dcd927"
SETTINGS = {"phi": 0.3, "psi_range": [0.0, 1.0], "weekend_days": [5, 6], "rhythms": 4}
MAKE = f"""
import sys, mati_db, pandas as pd
from mati_db import synthetic
assert mati_db.__file__.startswith(sys.argv[2])
city = synthetic.city(users=60, places=200)
log = city.checkins.merge(city.pois)
log["latitude"] += log.index % 7 / 1e5
flat = dict(user_id="gone", poi_id="flat", name="Zq8 flat", latitude=40.7, longitude=-74.0)
pd.concat([log, log.head(1).assign(**flat)]).to_csv("log.csv", index=False)
db = mati_db.connect(sys.argv[1])
db.load_checkins("log.csv")
db.load_pois(city.pois.head(20).assign(name="Listed"))
db.load_friendships(city.friendships)
db.load_base_scores(pd.DataFrame(dict(user_id=7, poi_id=range(30), score=range(30))))
db.fit(**{SETTINGS})
db.evaluate("paper")
db.forget("gone")
db.sql("update pois set name = 'Edited', is_active = false where poi_id = '30'", write=True)
db.sql("create table mine as select 1 as x; create view my_places as select * from pois", write=True)
"""
STORED = ["checkins", "pois", "friendships", "base_scores", "rejected_rows", "evaluations", "mine", "_data.forgotten"]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A folder with that commit's files, and old.duckdb, which they made."""
    archive = subprocess.run(["git", "-C", Path(__file__).parents[2], "archive", RELEASE], capture_output=True)
    if archive.returncode:
        pytest.skip(f"the commit {RELEASE} is not in this checkout")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    subprocess.run([sys.executable, "-c", MAKE, "old.duckdb", folder], cwd=folder, check=True)
    return folder


@pytest.fixture
def old(release, tmp_path):
    (tmp_path / "start").mkdir()
    return Path(shutil.copy(release / "old.duckdb", tmp_path / "start" / "city.duckdb"))


def stored_rows(path):
    with duckdb.connect(path, read_only=True) as con:
        rows = {name: con.sql(f"from {name} order by all").df() for name in [*STORED, "my_places"]}
        rows["runs"] = con.sql("from runs where run_id <= 7 order by all").df()
        rows["settings"] = con.sql("from settings where origin = 'set' order by all").df()
    return rows


def assert_whole(path, before):
    for name, rows in stored_rows(path).items():
        pd.testing.assert_frame_equal(rows[before[name].columns], before[name], check_exact=True)


def test_a_stored_ambiguous_zone_becomes_the_zone_that_it_was_read_as(old):
    with duckdb.connect(old) as con:
        con.execute("""update settings set value = '"bst"', origin = 'set' where name = 'default_timezone'""")
    with mati_db.connect(old) as db:
        assert db.status()["set"]["default_timezone"] == "Asia/Dhaka"


def test_it_opens_whole_answers_refreshes_and_recomputes(old, release, visit, capsys):
    before = stored_rows(old)
    assert all(len(before[name]) for name in before if name != "rejected_rows")
    with pytest.raises(mati_db.StorageError, match="mati upgrade"):
        mati_db.connect(old, read_only=True)
    with mati_db.connect(old) as db:
        assert "Rebuilding" in capsys.readouterr().err
        assert_whole(old, before)
        assert (db.status()["set"], db.status()["corrections_since_fit"]) == (SETTINGS, 0)
        assert [db.recommend(7, model=name).source[0] for name in ("mati_plus", "mati_custom")] == [
            "mati_plus",
            "mati_custom",
        ]
        db.load_checkins(visit("new"))
        assert db.refresh() == 1
        (job := old.with_name("job.toml")).write_text(f'mode = "fit"\nsources = [{{path = "{release}/log.csv"}}]')
        assert db.recompute(job).items() >= {"status": "ok", "action": "fit", "added": 0, "updated": 0}.items()
        assert db.sql("select name, is_active from pois where poi_id = '30'").to_numpy().tolist() == [["Edited", False]]
        assert b"Zq8 flat" in old.read_bytes()
        db.forget("anyone")
        assert b"Zq8 flat" not in old.read_bytes()


def test_a_source_of_the_old_release_can_be_unloaded(old):
    with mati_db.connect(old) as db:
        db.unload("log.csv")
        assert (db.status()["checkins"], db.sql("from pois where name = 'Listed'").shape[0]) == (0, 20)


def test_a_kill_during_the_upgrade_leaves_a_file_that_upgrades(old, leftovers):
    before = stored_rows(old)
    command = [sys.executable, Path(__file__).with_name("dying.py"), "upgrade", old.parent, "2", "0"]
    folders = subprocess.check_output(command, text=True).splitlines()
    assert len(folders) == 2
    for copy in (Path(folder) / old.name for folder in folders):
        assert copy.read_bytes() == old.read_bytes()
        with mati_db.connect(copy) as db:
            assert (len(db.recommend(7)), leftovers(copy)) == (10, [])
        assert_whole(copy, before)


def test_a_rebuild_that_fails_leaves_the_file_as_it_was(old, monkeypatch):
    def fail(*_):
        raise mati_db.AuditError("Unsound.")

    before = old.read_bytes()
    monkeypatch.setattr(model, "fit", fail)
    with pytest.raises(mati_db.StorageError, match=r"Could not upgrade .* unchanged\. Unsound"):
        mati_db.connect(old)
    assert old.read_bytes() == before


def test_any_change_to_the_models_code_has_it_rebuilt_once(path, monkeypatch):
    monkeypatch.setattr(schema, "code_digest", lambda: "another")
    for _ in range(2):
        assert len(mati_db.connect(path).sql("from runs where kind = 'fit'")) == 2


@pytest.mark.filterwarnings("ignore:OpenBLAS")
def test_the_examples_of_its_manual_still_run(release, tmp_path, monkeypatch):
    def blocks(language, *pages):
        text = "".join((release / page).read_text() for page in pages)
        return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)

    demo = [sys.executable, "-c", "from mati_db.cli import main; main()", "demo", tmp_path / "demo.duckdb"]
    subprocess.run(demo, cwd=release, check=True, capture_output=True)
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks("python", "README.md", "docs/python.md"):
        exec(block, names)
    assert not any(value.empty for value in names.values() if isinstance(value, pd.DataFrame))
    names["db"].close()
    with duckdb.connect("demo.duckdb", read_only=True) as con:
        for statement in con.extract_statements("".join(blocks("sql", "README.md", "docs/sql.md"))):
            assert con.execute(statement).fetchall(), statement.query
    for line in "".join(blocks("sh", "docs/python.md", "docs/settings.md")).splitlines():
        assert CliRunner().invoke(app, shlex.split(line)[1:]).exit_code == 0, line


def test_an_analyst_s_object_keeps_a_name_that_a_release_wants_and_a_retired_one_goes(db):
    db.sql(
        """
        create table _data.kept as select 1 as mine; drop view place_acts; create view place_acts as from _data.kept;
        create view retired as select 1; update _data.owned set name = 'retired' where name = 'place_acts'
        """,
        write=True,
    )
    assert any("Your own place_acts" in notice for notice in db.fit().notices)
    assert db.sql("from place_acts").mine.tolist() == [1]
    assert "retired" not in set(db.sql("show tables").name)


def test_a_fit_refuses_to_replace_an_analyst_s_table(loaded_path, tmp_path):
    with mati_db.connect(shutil.copy(loaded_path, tmp_path)) as db:
        db.sql("create table slots as select 1 as mine", write=True)
        with pytest.raises(mati_db.StorageError, match="needs the name slots"):
            db.fit()
        assert db.sql("from slots").mine.tolist() == [1]
