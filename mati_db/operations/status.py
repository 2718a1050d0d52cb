"""What is loaded, what was tuned, and how stale the model is."""

from pathlib import Path
from typing import Any

from mati_db.store import Connection, record, state


def status(con: Connection, path: Path) -> dict[str, Any]:
    found = {"path": str(path), "megabytes": round(path.stat().st_size / 1e6, 1), **record(con, "operations/contents")}
    if not state.has_model(con):
        return {**found, "fitted": False, "notices": ["There is no model yet. Run `mati fit`."]}
    changes, fit = state.changes(con), state.last_run(con, "fit")
    del changes["scored_run"]
    return {
        **found,
        "fitted": True,
        **changes,
        **{name: fit[name] for name in ("slabs", "validation", "validation_f1")},
        "set": state.stored_settings(con, "set", "preset"),
        "tuned": state.stored_settings(con, "tuned"),
        "prior": state.stored_settings(con, "prior"),
        "notices": fit["notices"],
    }
