"""The `runs` table: one row for each load, fit and other change."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from mati_db.store.statements import Connection, scalar


@dataclass
class Run:
    id: int
    details: dict[str, Any] = field(default_factory=dict)


@contextmanager
def recorded_run(con: Connection, kind: str) -> Iterator[Run]:
    """Record the block in `runs`, with whatever it puts in `details`, unless it fails."""
    started = datetime.now(UTC)
    current = Run(scalar(con, "admin/next_run_id"))
    yield current
    seconds, details = (datetime.now(UTC) - started).total_seconds(), json.dumps(current.details, default=str)
    con.execute(
        "insert into runs (run_id, kind, started_at, seconds, details) values (?, ?, ?, ?, ?)",
        [current.id, kind, started, seconds, details],
    )
