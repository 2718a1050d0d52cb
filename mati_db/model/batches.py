"""Runs the per-user stages a batch at a time. Each batch leaves Parquet files, wherever it ran."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import pandas as pd

from mati_db.progress import Stages
from mati_db.store import Connection, Pipeline, connections, lookup, run, sibling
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
        run(con, "fit/batches/batch", user_keys=self.user_keys)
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
        catalog = connections.catalog_of(con)

        def score_one(batch: Batch) -> None:
            with sibling(con, catalog) as cursor:
                batch.score(cursor)

        with joins_as_written(con), ThreadPoolExecutor(_threads(con)) as threads:
            yield from threads.map(score_one, batches)


def run_batches(
    con: Connection, users: pd.DataFrame, runner: Runner, outputs: tuple[str, ...], stages: Stages
) -> dict[str, list[str]]:
    """Score `users` (user_key). Returns each output's files, in the order of users, as OUTPUT_files."""
    sizes = {"batch_users": BATCH_USERS, "most_batches": MOST_BATCHES, "threads": _threads(con)}
    groups = run(con, "fit/batches/batches", scored_users=users, **sizes).fetchall()
    batches = [Batch(number, keys, outputs, runner.folder) for number, (keys,) in enumerate(groups)]
    for _ in stages.each("scoring", runner.score(con, batches), len(batches)):
        pass
    return {f"{output}_files": [batch.file(output) for batch in batches] for output in outputs}


def score_users(pipeline: Pipeline, users: pd.DataFrame, runner: Runner, stages: Stages) -> None:
    """Give `users` (user_key) their peers, pool and shortlist, from the profiles that they have."""
    if len(users):
        files = run_batches(pipeline.con, users, runner, ("peers", "pool"), stages)
        with stages.stage("storing"):
            pipeline.remake("fit/storing", scored_users=users, **files)


def _threads(con: Connection) -> int:
    return int(lookup(con, "select current_setting('threads')"))
