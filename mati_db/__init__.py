"""mati_db: a time-aware place recommender that lives in one DuckDB file."""

import sys

if sys.platform == "win32":
    raise ImportError("mati_db does not support Windows, where an open file cannot be replaced. Run it under WSL.")

from mati_db.database import Database, connect
from mati_db.errors import (
    AuditError,
    BusyError,
    InputError,
    MatiError,
    QueryError,
    SettingsError,
    ShortListWarning,
    StorageError,
)
from mati_db.outcomes import FitReport, LoadReport

__all__ = [
    "AuditError",
    "BusyError",
    "Database",
    "FitReport",
    "InputError",
    "LoadReport",
    "MatiError",
    "QueryError",
    "SettingsError",
    "ShortListWarning",
    "StorageError",
    "connect",
]
