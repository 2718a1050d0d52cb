"""Other writers, analysts, long-lived handles and threads."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest
import sqlalchemy as sa

import mati_db
from mati_db.store import Store

WRITER = """
import sys, mati_db, pandas as pd
db = mati_db.connect(sys.argv[1], wait=120)
for user in sys.argv[2:]:
    db.load_checkins(pd.DataFrame({"user_id": [user], "poi_id": "0", "checked_in_at": "2024-10-01T12:00:00Z"}))
"""
NEWCOMERS = "select count(*) from checkins where user_id like 'new%'"


def writer(path, *users):
    return subprocess.Popen([sys.executable, "-c", WRITER, path, *users])


def newcomers(db):
    return db.sql(NEWCOMERS).iloc[0, 0]


def test_two_writers_lose_no_row_even_when_both_create_the_file(tmp_path, leftovers):
    path = tmp_path / "city.duckdb"
    writers = [writer(path, f"new{side}1", f"new{side}2") for side in "ab"]
    assert [process.wait() for process in writers] == [0, 0]
    assert (newcomers(mati_db.connect(path)), leftovers(path)) == (4, [])


def test_a_writer_that_will_not_wait_is_busy_while_readers_go_on(path, visit):
    with Store(path, read_only=False, wait=0).writing(), mati_db.connect(path, wait=0) as db:
        with pytest.raises(mati_db.BusyError, match="Another writer"):
            db.load_checkins(visit("new"))
        assert len(db.recommend(1, n=3)) == 3


def test_a_read_only_analyst_keeps_a_snapshot_and_blocks_nothing(path, analyst, visit):
    with analyst(path, read_only=True) as client, mati_db.connect(path, wait=0) as db:
        lists = client.ask("from recommendations order by all")
        db.load_checkins(visit("new"))
        db.fit()
        db.forget(1)
        assert (client.ask(NEWCOMERS), newcomers(db)) == ("[(0,)]", 1)
        assert client.ask("from recommendations order by all") == lists


def test_a_read_write_analyst_makes_writers_busy_and_loses_nothing(path, analyst, visit):
    db = mati_db.connect(path, wait=0)
    with analyst(path, read_only=False) as client:
        client.ask("create table notes as select 1 as x")
        for attempt in (lambda: db.load_checkins(visit("new")), lambda: mati_db.connect(path, wait=0), db.status):
            with pytest.raises(mati_db.BusyError, match="DuckDB client"):
                attempt()
        client.ask("insert into notes values (2)")
    db.load_checkins(visit("new"))
    assert db.sql("from notes").x.tolist() == [1, 2]


def test_opening_waits_for_a_read_write_analyst(path, analyst):
    with analyst(path, read_only=False) as client:
        threading.Timer(0.3, client.process.stdin.close).start()
        assert mati_db.connect(path, wait=60).status()["fitted"]


def test_a_read_write_client_in_this_process_is_busy_at_every_try(path, visit):
    db = mati_db.connect(path, wait=0)
    with duckdb.connect(path) as client:
        client.execute("create table notes as select 1 as x")
        for _ in range(2):
            with pytest.raises(mati_db.BusyError):
                db.load_checkins(visit("new"))
        client.execute("insert into notes values (2)")
    assert db.sql("from notes").x.tolist() == [1, 2]


def test_no_read_write_client_can_attach_during_a_write(path):
    with Store(path, read_only=False, wait=0).writing():
        command = [sys.executable, "-c", "import sys, duckdb; duckdb.connect(sys.argv[1])", path]
        assert b"lock" in subprocess.run(command, capture_output=True).stderr


def test_a_stale_log_is_kept_even_with_a_reader_attached(path, analyst, crash_in, visit, leftovers):
    crash_in(path)
    with analyst(path, read_only=True) as client, mati_db.connect(path, wait=0) as db:
        db.load_checkins(visit("new"))
        assert client.ask("from notes") == "[('kept',)]"
        assert (db.sql("from notes").note.tolist(), newcomers(db), leftovers(path)) == (["kept"], 1, [])


def test_the_log_of_a_deleted_file_is_not_replayed_onto_a_new_one(path, crash_in, leftovers):
    crash_in(path)
    path.unlink()
    assert "notes" not in mati_db.connect(path).sql("show tables").name.tolist()
    assert leftovers(path) == []


def test_a_handle_and_an_engine_follow_every_publish(path, visit):
    reader = mati_db.connect(path, read_only=True)
    engine, before = reader.engine(), reader.status()["checkins"]
    with engine.connect() as early:
        mati_db.connect(path).load_checkins(visit("new1"))
        assert reader.status()["checkins"] == before + 1
        assert writer(path, "new2").wait() == 0
        assert reader.status()["checkins"] == before + 2
        with engine.connect() as late:
            checkins = sa.Table("checkins", sa.MetaData(), autoload_with=late)
            assert late.scalar(sa.select(sa.func.count()).select_from(checkins)) == before + 2
        assert early.scalar(sa.text(NEWCOMERS)) == 0
    assert "recommendations" in sa.inspect(engine).get_view_names()


def test_threads_share_a_handle(path, visit):
    db = mati_db.connect(path, wait=120)
    expected = db.recommend(1, n=3).poi_id.tolist()
    with ThreadPoolExecutor(5) as threads:
        writes = [threads.submit(db.load_checkins, visit(f"new{number}")) for number in range(3)]

        def read():
            while not all(write.done() for write in writes):
                assert db.recommend(1, n=3).poi_id.tolist() == expected

        for task in [*writes, threads.submit(read), threads.submit(read)]:
            task.result()
    assert newcomers(db) == 3


@pytest.mark.parametrize(
    "query", ["use memory; detach mati", "create temp table pois (x integer)", "set global default_order = 'desc'"]
)
def test_sql_cannot_disturb_the_handle(path, query):
    db = mati_db.connect(path)
    before = db.recommend(1)
    db.sql(query)
    assert db.recommend(1).equals(before)
    assert len(db.sql("from pois"))


@pytest.mark.parametrize(
    ("query", "write"),
    [
        ("delete from checkins", False),
        ("-- nothing", False),
        ("delete from checkins; from absent", True),
        ("begin; delete from checkins", True),
        ("drop table mati_format", True),
        ("use memory; detach mati", True),
    ],
)
def test_sql_that_is_refused_changes_nothing(path, query, write):
    before = path.read_bytes()
    with pytest.raises(mati_db.MatiError):
        mati_db.connect(path).sql(query, write=write)
    assert path.read_bytes() == before


def test_readers_spill_where_no_other_account_can_look(served):
    query = "select current_setting('temp_directory')"
    with served.engine().connect() as connection:
        folders = [served.sql(query).iloc[0, 0], connection.exec_driver_sql(query).scalar()]
    assert [Path(folder).parent.stat().st_mode & 0o077 for folder in folders] == [0, 0]


@pytest.mark.parametrize(
    "query",
    [
        "copy (select 1) to '{path}' (format csv)",
        "copy (select 1) to '{path.parent}/../{path.parent.name}/link' (use_tmp_file false)",
        'COPY (select 1) TO "{path}"',
        "copy (select 1) to ('{path.parent}/' || '{path.stem}' || '.duckdb')",
        "explain analyze copy (select 1) to '{path}'",
        "copy (select 1 as x, 2 as y) to '{path.parent}' (partition_by x, overwrite)",
        "use memory; detach mati; attach '{path}' as mine; delete from mine.checkins",
    ],
)
def test_a_read_only_handle_cannot_write_the_file(path, query):
    path.with_name("link").symlink_to(path)
    before, db = path.read_bytes(), mati_db.connect(path, read_only=True)
    with pytest.raises(mati_db.QueryError):
        db.sql(query.format(path=path))
    with pytest.raises((mati_db.QueryError, sa.exc.DBAPIError)), db.engine().connect() as connection:
        connection.exec_driver_sql(query.format(path=path))
    assert path.read_bytes() == before


def test_a_read_only_handle_still_copies_rows_to_other_files(path):
    target = path.with_name("out.csv")
    mati_db.connect(path, read_only=True).sql(f"copy (select 6 / 2 as x from pois limit 1) to '{target}'")
    assert target.read_text().split() == ["x", "3.0"]


def test_another_files_macro_is_refused_and_its_views_are_its_own(path, fitted_path):
    with duckdb.connect() as con:
        con.execute(f"attach '{path}' as village (read_only); attach '{fitted_path}' as city (read_only); use city")
        for call in ("recommend(1)", "audience(1)", "explain_score(1, 1)"):
            with pytest.raises(duckdb.InvalidInputException, match="Run: use"):
                con.execute(f"from village.{call}").fetchall()
        from_outside = con.execute("from village.recommendations order by all").fetchall()
        con.execute("use village")
        assert from_outside == con.execute("from recommendations order by all").fetchall()
