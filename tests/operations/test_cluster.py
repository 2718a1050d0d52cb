import os
import shutil
import signal
import socket
import sys

import pytest

import mati_db
from mati_db import cli
from mati_db.model import batches, cluster

distributed = pytest.importorskip("distributed")

SETTINGS = {"min_visitors": 0, "alpha": 0.1, "beta": 0.1, "phi": 0.3, "psi_range": (0, 1)}


@pytest.fixture(scope="module")
def client():
    options = {"processes": True, "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        yield client


def everything(db):
    return [db.sql(f"from {view} order by all").to_csv() for view in ("pool_scores", "user_similarity")] + [
        db.recommend_batch(model=model).to_csv() for model in ("mati_plus", "mati")
    ]


def test_the_command_line_takes_an_address_and_a_shared_folder(client, small, tmp_path, monkeypatch):
    before, shared = everything(small), tmp_path / "shared"
    abandoned = shared / f"mati-scratch@{socket.gethostname()}@old"
    abandoned.mkdir(parents=True)
    (abandoned / "snapshot.duckdb").touch()
    monkeypatch.setattr(batches, "BATCH_USERS", 4)
    monkeypatch.delattr(batches.LocalRunner, "score")
    settings = [
        "--set=min_visitors=0",
        f"--set=shared_folder={shared}",
        "--set=aspects=weekday",
        "--set=slab_counts={weekday=2}",
    ]
    address = client.scheduler.address
    monkeypatch.setattr(sys, "argv", ["mati", "fit", str(tmp_path / "city.duckdb"), "--scheduler", address, *settings])
    with pytest.raises(SystemExit, match="0"):
        cli.main()
    assert (everything(small) == before, list(shared.iterdir())) == (True, [])


def test_lists_are_identical_though_a_worker_is_killed(client, loaded_path, served, tmp_path, monkeypatch):
    marker, score = tmp_path / "killed", cluster.score_on_worker

    def die_once(batch, *arguments, **named):
        if batch.number == 2 and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return score(batch, *arguments, **named)

    monkeypatch.setattr(batches, "BATCH_USERS", 60)
    monkeypatch.setattr(cluster, "score_on_worker", die_once)
    with mati_db.connect(shutil.copy(loaded_path, tmp_path)) as db:
        db.fit(scheduler=client, **SETTINGS)
        assert marker.exists()
        assert everything(db) == everything(served)
    assert client.status == "running"


def test_a_failure_on_the_workers_changes_nothing(client, small, tmp_path, monkeypatch):
    before = (tmp_path / "city.duckdb").read_bytes()
    monkeypatch.setattr(cluster, "score_on_worker", lambda *_, **__: 1 / 0)
    with pytest.raises(mati_db.MatiError, match="cluster failed: ZeroDivisionError"):
        small.fit(scheduler=client)
    with pytest.raises(mati_db.MatiError, match="shared_folder"):
        small.fit(scheduler=client, shared_folder=tmp_path / "absent")
    assert (tmp_path / "city.duckdb").read_bytes() == before


def test_an_unreachable_scheduler_changes_nothing(small, tmp_path, monkeypatch):
    before = (tmp_path / "city.duckdb").read_bytes()
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(mati_db.MatiError, match="Cannot reach the Dask scheduler"):
            small.fit(scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")
    assert (tmp_path / "city.duckdb").read_bytes() == before
