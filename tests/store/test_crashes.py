"""kill -9 and a full disk leave the old state or the new, and the next write clears up."""

import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import mati_db

FULL_DISK = """
import resource, sys
from mati_db.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv.pop(1)),) * 2)
main()
"""
KILLED_IN_A_CHECKPOINT = """
import os, sys, threading, duckdb
con, log = duckdb.connect(sys.argv[1]), sys.argv[1] + ".wal.checkpoint"
con.execute("set checkpoint_threshold = '10GB'; set auto_checkpoint_skip_wal_threshold = 1000000000")
con.execute("create table notes (x integer); create table bulk as select md5(range::text) from range(1)")
def fill_and_checkpoint(cursor):
    for _ in range(20):
        cursor.execute("insert into bulk select md5(range::text) from range(1500000); checkpoint")
        if duckdb.__version__.startswith("1."):
            break
(filling := threading.Thread(target=fill_and_checkpoint, args=[con.cursor()])).start()
commits = 0
while filling.is_alive() or not commits:
    commits += 1
    con.execute("insert into notes values (1)")
    if os.path.exists(log) and os.path.getsize(log) > 300:
        break
print(commits, flush=True)
os.kill(os.getpid(), 9)
"""


@pytest.fixture
def path(village_path, tmp_path):
    (tmp_path / "start").mkdir()
    return Path(shutil.copy(village_path, tmp_path / "start"))


def killed(action, path, statements, file_steps):
    command = [sys.executable, Path(__file__).with_name("dying.py"), action, path.parent, statements, file_steps]
    folders = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    assert len(folders) == statements + file_steps
    return [Path(folder) / path.name for folder in folders]


def state(path):
    with duckdb.connect(path, read_only=True) as con:
        counted = ("checkins", "runs", "recommendations")
        return con.execute("select " + ", ".join(f"(select count(*) from {name})" for name in counted)).fetchone()


def write_again(path):
    with mati_db.connect(path, wait=0) as db:
        db.sql("create table afterwards (x integer)", write=True)


@pytest.mark.parametrize(("action", "statements", "file_steps"), [("load", 5, 9), ("fit", 7, 3), ("forget", 1, 3)])
def test_a_kill_leaves_the_old_state_or_the_new(path, leftovers, action, statements, file_steps):
    copies = killed(action, path, statements, file_steps)
    old, new = state(path), state(Path(f"{path.parent}-None") / path.name)
    assert old != new
    found = [state(copy) for copy in copies]
    assert set(found) <= {old, new}
    assert (found[0], found[-1]) == (old, new)
    assert any(map(leftovers, copies))
    for copy, before in zip(copies, found, strict=True):
        write_again(copy)
        assert (state(copy), leftovers(copy)) == (before, [])


def test_a_kill_loses_no_commit_of_a_stale_log(path, crash_in, leftovers):
    crash_in(path)
    copies = killed("load", path, 0, 16)
    assert {Path(f"{copy}.wal").exists() for copy in copies} == {True, False}
    for copy in copies:
        assert state(copy)[0] - state(path)[0] in (0, 1)
        write_again(copy)
        with mati_db.connect(copy) as db:
            assert (db.sql("from notes").note.tolist(), leftovers(copy)) == (["kept"], [])


def test_commits_made_during_a_checkpoint_outlive_the_client(path, leftovers):
    before = path.read_bytes()
    # On a busy machine the checkpoint may end just before the kill.
    for _ in range(8):
        Path(f"{path}.wal").unlink(missing_ok=True)
        path.write_bytes(before)
        done = subprocess.run([sys.executable, "-c", KILLED_IN_A_CHECKPOINT, path], stdout=subprocess.PIPE, text=True)
        if duckdb.__version__.startswith("1.") or Path(f"{path}.wal.checkpoint").exists():
            break
    else:
        pytest.fail("No kill came during a checkpoint.")
    write_again(path)
    assert (len(mati_db.connect(path).sql("from notes")), leftovers(path)) == (int(done.stdout), [])


def test_a_killed_first_load_leaves_no_half_made_file(path, leftovers):
    path.unlink()
    (copy,) = killed("load", path, 1, 0)
    assert not copy.exists()
    write_again(copy)
    assert leftovers(copy) == []


def run_on_full_disk(limit, *arguments):
    done = subprocess.run([sys.executable, "-c", FULL_DISK, *map(str, (limit, *arguments))], capture_output=True)
    assert (done.returncode, done.stderr[:6]) == (1, b"mati: "), done.stderr
    assert b"unchanged" in done.stderr or b"nothing was changed" in done.stderr


@pytest.mark.parametrize("room", [-100_000, 0], ids=["in the copy", "after the copy"])
def test_a_full_disk_during_a_fit(path, leftovers, room):
    before = path.read_bytes()
    run_on_full_disk(len(before) + room, "fit", path)
    assert (path.read_bytes() == before, leftovers(path)) == (True, [])


def test_a_full_disk_while_creating(tmp_path, visit, leftovers):
    visit("new").to_csv(tmp_path / "in.csv", index=False)
    run_on_full_disk(20_000, "load", tmp_path / "new.duckdb", tmp_path / "in.csv")
    assert not (tmp_path / "new.duckdb").exists()
    assert leftovers(tmp_path / "new.duckdb") == ["in.csv"]
