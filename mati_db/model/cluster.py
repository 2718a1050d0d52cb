"""Runs the per-user batches on a Dask cluster. Workers read a snapshot and write Parquet, in a shared folder."""

import shutil
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from mati_db.errors import MatiError
from mati_db.model.batches import Batch, LocalRunner, Runner
from mati_db.model.graph import Graph
from mati_db.store import Connection, connections, folders
from mati_db.store.reader import open_read_only

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 120


@contextmanager
def dask_client(scheduler: Any) -> Iterator[Any]:
    """The caller's Client, or one of our own for an address."""
    try:
        from distributed import Client
    except ImportError:
        raise MatiError("A scheduler needs Dask. Install mati_db with its `dask` extra.") from None
    if isinstance(scheduler, Client):
        yield scheduler
        return
    if not scheduler:
        raise MatiError("The scheduler's address is empty. Give one such as tcp://HOST:8786, or leave it out.")
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError) as error:
        raise MatiError(f"Cannot reach the Dask scheduler at {scheduler}: {error}. Check that it runs there.") from None
    with client:
        yield client


@contextmanager
def runner_for(client: Any, shared_folder: Path | None, local: LocalRunner) -> Iterator[Runner]:
    if client is None:
        yield local
        return
    if shared_folder and not shared_folder.is_dir():
        raise MatiError(f"The shared_folder {shared_folder} does not exist. Name one that every worker can reach.")
    # The host is in the name because a folder's lock may not show on other hosts.
    with folders.scratch(shared_folder or local.folder, f"mati-scratch@{socket.gethostname()}@") as folder:
        yield DaskRunner(client, folder)


@dataclass(frozen=True)
class DaskRunner:
    client: Any
    folder: Path

    def score(self, con: Connection, batches: Sequence[Batch]) -> Iterator[None]:
        con.execute("checkpoint")
        snapshot = Path(shutil.copyfile(connections.path_of(con), self.folder / "snapshot.duckdb"))
        futures = []
        try:
            futures = self.client.map(score_on_worker, batches, snapshot=snapshot, pure=False)
            yield from self._finishing(set(futures))
        except Exception as error:
            raise MatiError(
                f"The Dask cluster failed: {error!r}. Each worker needs this release of mati_db, and the folder "
                f"{self.folder.parent} (the setting shared_folder)."
            ) from error
        finally:
            if self.client.status == "running":
                self.client.cancel(futures)

    def _finishing(self, pending: set[Any]) -> Iterator[None]:
        """Dask gives a lost worker's batches to the others. With none left it would wait for ever."""
        while pending:
            self.client.wait_for_workers(1, timeout=NO_WORKER_SECONDS)
            time.sleep(0.1)
            for future in [future for future in pending if future.done()]:
                pending.remove(future)
                yield future.result()


def score_on_worker(batch: Batch, snapshot: Path) -> None:
    with open_read_only(snapshot) as con, connections.joins_as_written(con):
        con.execute("set threads = 1")
        batch.score(con, _graph_of(snapshot))


@lru_cache(maxsize=1)
def _graph_of(snapshot: Path) -> Graph:
    """Each fit has a folder of its own, so the path tells its snapshot from all others."""
    with open_read_only(snapshot) as con:
        return Graph(con.execute("set threads = 1"), con.sql("select user_key from _fit.users").df())
