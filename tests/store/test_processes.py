"""Forks, interrupts and a want of memory."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import mati_db

MATI = Path(sys.executable).with_name("mati")
FORKING = """
import os, sys, mati_db, pandas as pd
def visit(user):
    return pd.DataFrame({"user_id": [user], "poi_id": "0", "checked_in_at": "2024-10-01T12:00:00Z"})
db = mati_db.connect(sys.argv[1], wait=30)
db.load_checkins(visit("before"))
before = db.recommend(1).poi_id.tolist(), len(db.recommend_batch([1, 2], model="mati")), db.status()["users"]
spill = os.path.dirname(db.sql("select current_setting('temp_directory')").iloc[0, 0])
def check(new_users):
    found = db.recommend(1).poi_id.tolist(), len(db.recommend_batch([1, 2], model="mati")), db.status()["users"]
    assert found == (*before[:2], before[2] + new_users), found
published, told = os.pipe()
if (child := os.fork()) == 0:
    os.read(published, 1)
    check(1)
    db.load_checkins(visit("by the child"))
    check(2)
    db.close()
    sys.exit(0)
db.load_checkins(visit("by the parent"))
os.write(told, b"!")
assert os.waitpid(child, 0)[1] == 0
check(2)
assert os.path.isdir(spill)
"""


def test_parent_and_child_go_on_answering_after_a_fork_and_a_publish(path):
    subprocess.run([sys.executable, "-c", FORKING, path], check=True, timeout=120)


def test_a_batch_that_runs_out_of_memory_is_refused_and_the_handle_goes_on(fitted_path):
    with mati_db.connect(fitted_path, memory_limit="40MB") as db:
        with pytest.raises(mati_db.MatiError, match="memory_limit"):
            db.recommend_batch([7] * 3000, n=200, model="mati", visit_time="2026-01-09 19:00Z")
        assert len(db.recommend(7)) == 10
    with pytest.raises(mati_db.SettingsError, match="memory_limit"):
        mati_db.connect(fitted_path, memory_limit="lots")


@pytest.mark.parametrize("command", ["sql", "export"])
def test_ctrl_c_exits_with_130_and_leaves_nothing(own_path, leftovers, command):
    target = own_path.with_name("out.parquet")
    endless = f"copy (select 1) to '{target}'; select count(*) from range(1e13::bigint) where hash(range) = 1"
    arguments = [endless] if command == "sql" else [target, "--per-slab", "-n", "200", "--model", "mati"]
    with subprocess.Popen([MATI, command, own_path, *arguments], stderr=subprocess.PIPE) as process:
        while not leftovers(own_path) and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), b"Traceback" in process.stderr.read()) == (130, False)
    assert leftovers(own_path) == (["out.parquet"] if command == "sql" else [])


def test_windows_is_told_so_at_import():
    code = "import sys; sys.platform = 'win32'; import mati_db"
    assert (
        "does not support Windows"
        in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    )
