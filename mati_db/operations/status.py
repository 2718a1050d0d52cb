"""What is loaded, what was tuned, and how stale the model is."""

from pathlib import Path
from typing import Any

from mati_db.errors import StorageError
from mati_db.store import Connection, Store, record, state


def status(con: Connection, path: Path) -> dict[str, Any]:
    found = {"path": str(path), "megabytes": round(path.stat().st_size / 1e6, 1), **record(con, "admin/contents")}
    if not state.has_model(con):
        return {**found, "fitted": False, "notices": ["There is no model yet. Run `mati fit`."]}
    changes, fit, causes = state.changes(con), state.fit_report(con), state.stale_causes(con)
    del changes["scored_run"]
    job = state.last_run(con, "recompute")
    notices = [f"The model is stale, since {cause}. The next job refits, as does `mati fit`." for cause in causes]
    if job.get("status") == "unmatched":
        notices.append(f"The last job found no file: nothing matches {' or '.join(job['unmatched'])}.")
    return {
        **found,
        **record(con, "admin/count_private"),
        "fitted": True,
        **changes,
        "corrections_since_fit": len(causes),
        "last_job": job.get("status"),
        **{name: fit[name] for name in ("slabs", "validation", "validation_f1")},
        "set": state.stored_settings(con, "set", "preset"),
        "tuned": state.stored_settings(con, "tuned"),
        "prior": state.stored_settings(con, "prior"),
        "notices": notices + fit["notices"],
    }


def summary(store: Store) -> str:
    """What the file holds, in a few words."""
    try:
        con = store.reader.cursor()
    except StorageError as error:
        return str(error)
    held = "{checkins:,} check-ins, {users:,} users, {places:,} places".format(**record(con, "admin/contents"))
    return f"{held}; " + (
        f"fitted {state.changes(con)['fitted_at']:%Y-%m-%d %H:%M} UTC" if state.has_model(con) else "not fitted"
    )
