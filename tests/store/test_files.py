"""Names, permissions and formats, and what a publish keeps."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import duckdb
import pytest

import mati_db
from mati_db.store import Store, schema, statements

OWN_WORK = """
    create schema mine;
    create type mood as enum ('good', 'bad');
    create sequence note_ids;
    create table mine.notes (id integer primary key default nextval('note_ids'), how mood);
    insert into mine.notes (how) values ('good');
    comment on table mine.notes is 'Mine.';
    create index by_mood on mine.notes (how);
    create macro twice(x) as 2 * x;
    create macro top(who) as table from recommend(who, n := 1);
    create view best as select twice(count(*)) as doubled from top(2);
    create table gone (x integer);
    create view broken as from gone;
    drop table gone;
"""
MEMBER = """
import os, sys, mati_db
from mati_db.store import Store
mati_db.connect(sys.argv[1] + ".warm").sql("select 1", write=True)  # Imports and reads all it needs while it may.
os.setgroups([4000]); os.setgid(int(sys.argv[2])); os.setuid(int(sys.argv[2])); os.umask(0o077)
with Store(mati_db.database.Path(sys.argv[1]), read_only=False, wait=0).writing() as con:
    con.execute(f"create table by_{sys.argv[2]} (x integer)")
    if sys.argv[3] == "dies":
        os._exit(0)
"""


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_permissions_links_and_analysts_work_survive(path, visit):
    with duckdb.connect(path) as con:
        con.execute(OWN_WORK)
    path.chmod(0o640)
    link = path.with_name("link.duckdb")
    link.symlink_to(path.name)
    db = mati_db.connect(link)
    comments = "select view_name, comment from duckdb_views() where not internal order by all"
    commented = db.sql(comments)
    for change in (lambda: db.load_checkins(visit("new")), db.fit, lambda: db.forget(1)):
        change()
        assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o640)
        assert db.sql("from mine.notes, best").to_numpy().tolist() == [[1, "good", 2]]
        assert db.sql("select comment from duckdb_tables() where table_name = 'notes'").iloc[0, 0] == "Mine."
        assert db.sql(comments).equals(commented)
        assert "by_mood" in db.sql("from duckdb_indexes()").index_name.tolist()
    assert db.sql("insert into mine.notes (how) values ('bad') returning id", write=True).id[0] > 1


def test_a_link_that_is_repointed_shares_the_lock_of_its_new_file(path):
    link, other = path.with_name("link.duckdb"), Path(shutil.copy(path, path.with_name("other.duckdb")))
    link.symlink_to(path)
    db = mati_db.connect(link, wait=0)
    link.unlink()
    link.symlink_to(other)
    with Store(other, read_only=False, wait=0).locked(), pytest.raises(mati_db.BusyError):
        db.sql("select 1", write=True)


def test_the_draft_of_a_private_file_is_private(path):
    path.chmod(0o600)
    store = Store(path, read_only=False, wait=0)
    with store.writing():
        assert store.workspace.stat().st_mode & 0o077 == 0


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as two accounts")
def test_a_second_member_of_the_group_writes_after_the_first_has_crashed(village_path):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(village_path, folder))
        for each, mode in ((path.parent, 0o770), (path, 0o660)):
            os.chown(each, 4001, 4000)
            each.chmod(mode)
        for member, fate in (("4001", "dies"), ("4002", "lives")):
            shutil.copy(path, f"{path}.warm")
            subprocess.run([sys.executable, "-c", MEMBER, path, member, fate], check=True)
        assert (path.stat().st_gid, path.stat().st_mode & 0o777) == (4000, 0o660)
        assert mati_db.connect(path).sql("from by_4002").empty
        assert not list(path.parent.glob("*.work*"))


def test_read_only_writes_and_creates_nothing(path, crash_in, visit):
    crash_in(path)
    before = contents(path.parent)
    with mati_db.connect(path, read_only=True) as db:
        assert db.status()["fitted"]
        writes = (db.fit, db.refresh, db.evaluate, lambda: db.forget(1), lambda: db.load_checkins(visit("new")))
        for write in (*writes, lambda: db.sql("select 1", write=True)):
            with pytest.raises(mati_db.StorageError, match="read_only"):
                write()
    with pytest.raises(mati_db.StorageError, match="mati load"):
        mati_db.connect(path.with_name("absent.duckdb"), read_only=True)
    assert contents(path.parent) == before


@pytest.mark.parametrize("kind", ["newer", "duckdb", "duckdb with a log", "sqlite", "csv", "truncated"])
def test_a_file_that_is_not_ours_is_refused_untouched(path, crash_in, kind):
    if kind == "newer":
        with duckdb.connect(path) as con:
            con.execute("update mati_format set version_num = '9999'")
    elif kind == "truncated":
        os.truncate(path, 20_000)
    elif kind == "csv":
        (path := path.with_name("checkins.csv")).write_text("user_id,poi_id\n1,2\n")
        Path(f"{path}.wal").write_text("theirs")
    elif kind == "duckdb with a log":
        crash_in(path := path.with_name("theirs.duckdb"))
    else:
        path = path.with_name("theirs.db")
        with closing((sqlite3 if kind == "sqlite" else duckdb).connect(path)) as con:
            con.execute("create table orders (id integer)")
    before = contents(path.parent)
    for options in ({}, {"read_only": True}, {"create": False}):
        with pytest.raises(mati_db.StorageError, match=r"newer release|another program|cannot be opened"):
            mati_db.connect(path, **options)
    assert contents(path.parent) == before


@pytest.mark.parametrize("name", ["mati.duckdb", "main.duckdb", "_fit.duckdb", "memory", "what?.duckdb"])
def test_odd_file_names(path, name, leftovers):
    path = path.rename(path.with_name(name))
    with mati_db.connect(path) as db:
        db.sql("create table notes (x integer)", write=True)
        assert len(db.recommend(1, n=3)) == 3
    assert leftovers(path) == []


@pytest.mark.parametrize("folder", ["""it's a "d[1]" 100%s é*/u=9/user_key=3""", "why?"])
def test_odd_folder_names(tmp_path, village, village_path, folder):
    (tmp_path / folder).mkdir(parents=True)
    with mati_db.connect(tmp_path / folder / "a 'b' [c] %d.duckdb") as db:
        db.load_checkins(village.checkins.merge(village.pois))
        db.fit(min_visitors=0)
        assert db.recommend_batch().equals(mati_db.connect(village_path).recommend_batch())
        db.forget(1)
        assert db.export(tmp_path / folder / "o'ut[1].parquet", n=1) == 11
        with db.engine().connect() as connection:
            assert connection.exec_driver_sql("select count(distinct user_id) from checkins").scalar() == 11


@pytest.mark.parametrize("name", ["absent/city.duckdb", "."])
def test_a_path_that_cannot_hold_a_file_is_refused(tmp_path, name):
    with pytest.raises(mati_db.StorageError, match=r"does not exist|directory"):
        mati_db.connect(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def release(*steps):
        folder = Path(shutil.copytree(statements.bundled("migrations"), tmp_path / "migrations"))
        head = f"from alembic import op\nrevision, down_revision = '9000', {schema.known_versions()[-1]!r}\n"
        body = "".join(f"    op.execute({step!r})\n" for step in steps)
        (folder / "versions" / "9000_next.py").write_text(f"{head}def upgrade():\n{body}")
        monkeypatch.setattr(schema, "bundled", lambda _: folder)
        schema.known_versions.cache_clear()

    yield release
    schema.known_versions.cache_clear()


def test_an_older_file_is_migrated_and_gives_the_same_lists(path, next_release):
    before = mati_db.connect(path).recommend(1)
    next_release("alter table runs add column host text")
    with pytest.raises(mati_db.StorageError, match="mati upgrade"):
        mati_db.connect(path, read_only=True)
    with mati_db.connect(path) as db:
        assert "host" in db.sql("from runs")
        assert db.recommend(1).equals(before)


def test_a_failed_migration_changes_nothing(path, next_release):
    before = path.read_bytes()
    next_release("alter table runs add column host text", "from absent")
    with pytest.raises(mati_db.StorageError, match="nothing was changed"):
        mati_db.connect(path)
    assert path.read_bytes() == before
