"""A scheduled job: pull, refresh or refit, audit, publish, export."""

import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from mati_db import ingest
from mati_db.errors import BusyError, InputError, MatiError, SettingsError, StorageError, short_list_notices
from mati_db.operations import correcting, exporting, updating
from mati_db.operations.jobs import Job
from mati_db.settings import lasting, parse_settings
from mati_db.store import Connection, Store, recorded_run, remote, state


def recompute(store: Store, job: Job, folder: Path) -> dict[str, Any]:
    """Returns the summary that it records in `runs`. A failure is recorded too, and raised with its summary."""
    started = time.perf_counter()
    summary: dict[str, Any] = {"status": "ok", "action": "none", "added": 0, "rejected": 0, "exports": []}
    with store.locked():
        try:
            _work(store, job, folder, summary)
            _record(store, summary, started)
        except MatiError as error:
            error.summary = summary
            if not isinstance(error, BusyError) and store.path.exists():
                summary |= {"status": "failed", "error": remote.redact(str(error))}
                # A refused load may quote a row, which `forget` could not find in `runs`.
                stored = {"error": "A source was refused."} if isinstance(error, InputError) else {}
                with suppress(StorageError):
                    _record(store, summary | stored, started)
            raise
        finally:
            summary.setdefault("seconds", round(time.perf_counter() - started, 3))
    return summary


def _work(store: Store, job: Job, folder: Path, summary: dict[str, Any]) -> None:
    if unmatched := [source.path for source in job.sources if not source.addresses(folder)]:
        summary["unmatched"] = unmatched
        if len(unmatched) == len(job.sources):
            if not store.path.exists():
                patterns = " or ".join(map(str, unmatched))
                raise SettingsError(f"No file matches {patterns} in {folder}. Check the job's paths.")
            summary["status"] = "unmatched"
    # The rows are published first, so they outlive a failed audit.
    _pull(store, job, folder, summary)
    con = store.reader.cursor()
    values = state.stored_settings(con, "set") if job.settings is None else job.settings
    summary["action"], summary["reason"] = _decide(con, job, values)
    if summary["action"] == "fit":
        summary["validation_f1"] = updating.fit(store, values, job.scheduler, job.least_accuracy_share).validation_f1
    elif summary["action"] == "refresh":
        summary["refreshed_users"] = updating.refresh(store)
    for export in job.exports:
        target, request = export.address(folder), export.request
        with short_list_notices() as notices:
            rows = exporting.export(store.reader.cursor(), target, export.table, request, export.per_slab)
        summary["exports"].append({"target": remote.redact(target), "rows": rows})
        if notices:
            summary["notice"] = notices[0]


def _pull(store: Store, job: Job, folder: Path, summary: dict[str, Any]) -> None:
    """Sources are read whole and repeats dropped, so no watermark can skip a row that arrives late."""
    found = [(source, source.addresses(folder)) for source in job.sources]
    if empty := [name for source, names in found for name in names if source.path and _is_empty(Path(name))]:
        summary["empty"] = empty
    kept_from = None if job.keep_days is None else datetime.now(UTC) - timedelta(days=job.keep_days)
    if not (kept_from or any(names for _, names in found)):
        return
    counts: Counter[str] = Counter()
    with store.writing(compact=correcting.has_expired(store, kept_from)) as con:
        if kept_from:
            correcting.set_horizon(con, kept_from)
        for source, names in found:
            if filled := [name for name in names if name not in empty]:
                report = ingest.load(con, source.table, filled, source, store.workspace, is_repeated=True)
                counts.update({name: getattr(report, name) for name in ("read", "added", "updated", "rejected")})
        if kept_from:
            counts["expired"] = correcting.expire(con)
    summary |= counts


def _is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


def _decide(con: Connection, job: Job, values: dict[str, Any]) -> tuple[str, str]:
    """What to do and why. It goes by the file, not by this pull, so work that an earlier run left is picked up."""
    if not state.has_model(con):
        return "fit", "there is no model"
    served = state.last_settings(con)
    if parse_settings({**lasting(served), **values}).model_dump() != served.model_dump():
        return "fit", "the settings changed"
    if job.mode != "refresh" and (causes := state.stale_causes(con)):
        return "fit", ", and ".join(causes)
    changes = state.changes(con)
    if not any(count for name, count in changes.items() if name.endswith("_since_fit")):
        return "none", "nothing is new"
    fitted_checkins = state.fit_report(con)["checkins"]
    reasons = {
        "mode is fit": job.mode == "fit",
        "the log grew by refit_after_share": changes["checkins_since_fit"] > job.refit_after_share * fitted_checkins,
        "the model is older than refit_after_days": changes["model_age_days"] >= job.refit_after_days,
    }
    if job.mode != "refresh" and (reason := next((text for text, holds in reasons.items() if holds), None)):
        return "fit", reason
    return ("refresh", "users have new check-ins") if changes["users_to_refresh"] else ("none", "no user needs scoring")


def _record(store: Store, summary: dict[str, Any], started: float) -> None:
    summary["seconds"] = round(time.perf_counter() - started, 3)
    with store.writing() as con, recorded_run(con, "recompute") as record:
        record.details = summary
