"""Runs the per-user stages a batch at a time. Each batch leaves Parquet files, wherever it ran."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from mati_db.model.tables import stage, store_per_user
from mati_db.progress import Stages
from mati_db.store import Connection, run, scalar, sibling, statement
from mati_db.store.connections import JOINS_AS_WRITTEN
from mati_db.store.statements import quoted_text

BATCH_USERS = 1000
MOST_BATCHES = 400
# The files are read once and deleted, so compressing them would be wasted work.
PARQUET = "format parquet, compression uncompressed, dictionary_size_limit 0, use_tmp_file true"
# What a batch can write.
OUTPUTS = {
    "peers": "from batch_peers order by user_key",
    "signals": "from _fit.signals('batch', 'batch_peers')",
    "pool": "from _fit.score_pool('batch', 'batch_peers') order by user_key",
}


@dataclass(frozen=True)
class Batch:
    number: int
    user_keys: list[int]
    outputs: tuple[str, ...]
    folder: Path

    def file(self, output: str) -> str:
        return str(self.folder / f"{output}-{self.number}.parquet")

    def score(self, con: Connection) -> None:
        stage(con, "base/batch", user_keys=self.user_keys)
        con.execute("create or replace temp table batch_peers as from _fit.find_peers('batch')")
        for output in self.outputs:
            con.execute(f"copy ({OUTPUTS[output]}) to {quoted_text(self.file(output))} ({PARQUET})")


@contextmanager
def joins_as_written(con: Connection) -> Iterator[None]:
    con.execute(JOINS_AS_WRITTEN)
    try:
        yield
    finally:
        con.execute("reset disabled_optimizers")


class Runner(Protocol):
    """Where batches run."""

    @property
    def folder(self) -> Path: ...

    def score(self, con: Connection, batches: Sequence[Batch]) -> Iterator[None]:
        """Score the batches against the model that `con` is using, yielding once as each finishes."""


@dataclass(frozen=True)
class LocalRunner:
    """One batch per thread. A batch starts from few rows, so DuckDB alone would give it a single thread."""

    folder: Path

    def score(self, con: Connection, batches: Sequence[Batch]) -> Iterator[None]:
        catalog = scalar(con, "store/current_catalog")

        def score_one(batch: Batch) -> None:
            with sibling(con, catalog) as cursor:
                batch.score(cursor)

        with joins_as_written(con), ThreadPoolExecutor(scalar(con, "store/thread_count")) as threads:
            yield from threads.map(score_one, batches)


def run_batches(con: Connection, runner: Runner, outputs: tuple[str, ...], stages: Stages) -> dict[str, list[str]]:
    """Score the users in changed_users. Returns each output's files, in the order of users."""
    groups = run(
        con,
        "base/batches",
        batch_users=BATCH_USERS,
        most_batches=MOST_BATCHES,
        threads=scalar(con, "store/thread_count"),
    ).fetchall()
    batches = [Batch(number, keys, outputs, runner.folder) for number, (keys,) in enumerate(groups)]
    for _ in stages.each("scoring", runner.score(con, batches), len(batches)):
        pass
    return {output: [batch.file(output) for batch in batches] for output in outputs}


def score_changed_users(con: Connection, runner: Runner, stages: Stages) -> None:
    """Give the users in changed_users their peers, pool and shortlist."""
    files = run_batches(con, runner, ("peers", "pool"), stages)
    with stages.stage("storing"):
        for table, paths in files.items():
            store_per_user(con, table, statement("base/batch_files"), files=paths)
        store_per_user(con, "shortlist", statement("base/shortlist"), key="user_id")
