"""What a file's model was fitted with, and what has happened since."""

import json
from typing import Any

from mati_db.errors import QueryError
from mati_db.settings import Settings
from mati_db.store.statements import Connection, lookup, record, run


def has_model(con: Connection) -> bool:
    schemas = con.execute("select schema_name from duckdb_schemas() where database_name = current_database()")
    return ("_fit",) in schemas.fetchall()


def require_model(con: Connection) -> None:
    if not has_model(con):
        raise QueryError("There is no model yet. Run `mati fit` or db.fit() first.") from None


def stored_settings(con: Connection, *origins: str) -> dict[str, Any]:
    """The last fit's settings that came from these origins."""
    rows = con.execute("select name, value, origin from settings order by name").fetchall()
    return {name: json.loads(value) for name, value, origin in rows if origin in origins}


def last_settings(con: Connection) -> Settings:
    return Settings(**stored_settings(con, "set"))


def last_run(con: Connection, kind: str) -> dict[str, Any]:
    """The details of the last run of that kind; empty if there was none."""
    return dict(json.loads(lookup(con, "select max_by(details, run_id) from runs where kind = ?", kind) or "{}"))


def fit_report(con: Connection) -> dict[str, Any]:
    """That of the served model; empty if there is none."""
    return json.loads(lookup(con, "select report from _fit.fit_record")) if has_model(con) else {}


def stale_causes(con: Connection) -> list[str]:
    return [cause for (cause,) in run(con, "admin/stale_causes").fetchall()]


def changes(con: Connection) -> dict[str, Any]:
    return record(con, "admin/changes")
