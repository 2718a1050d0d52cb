"""The database file: its format, its one write path, its readers and the SQL that runs in it."""

from mati_db.store.connections import sibling
from mati_db.store.file import Store
from mati_db.store.pipeline import Pipeline
from mati_db.store.runs import Run, recorded_run
from mati_db.store.statements import Connection, arrays, execute, frame, lookup, record, run, scalar, statement

__all__ = [
    "Connection",
    "Pipeline",
    "Run",
    "Store",
    "arrays",
    "execute",
    "frame",
    "lookup",
    "record",
    "recorded_run",
    "run",
    "scalar",
    "sibling",
    "statement",
]
