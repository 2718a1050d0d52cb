"""What a file's model was fitted with, and what has happened since."""

import json
from typing import Any

from mati_db.errors import QueryError
from mati_db.settings import Settings
from mati_db.store.statements import Connection, record, run, scalar


def has_model(con: Connection) -> bool:
    return bool(scalar(con, "store/has_model"))


def require_model(con: Connection) -> None:
    if not has_model(con):
        raise QueryError("There is no model yet. Run `mati fit` or db.fit() first.") from None


def stored_settings(con: Connection, *origins: str) -> dict[str, Any]:
    """The last fit's settings that came from these origins."""
    rows = run(con, "store/stored_settings").fetchall()
    return {name: json.loads(value) for name, value, origin in rows if origin in origins}


def last_settings(con: Connection) -> Settings:
    return Settings(**stored_settings(con, "set"))


def last_run(con: Connection, kind: str) -> dict[str, Any]:
    """The details of the last run of that kind; empty if there was none."""
    rows = run(con, "store/last_run", kind=kind).fetchall()
    return json.loads(rows[0][0]) if rows else {}


def fit_report(con: Connection) -> dict[str, Any]:
    """That of the served model; empty if there is none."""
    return json.loads(scalar(con, "store/fit_report")) if has_model(con) else {}


def stale_causes(con: Connection) -> list[str]:
    return [cause for (cause,) in run(con, "store/stale_causes").fetchall()]


def changes(con: Connection) -> dict[str, Any]:
    return record(con, "store/changes")
