"""Fits and refreshes. Each is audited, and published only if it passes."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any

from mati_db import ingest, model
from mati_db.errors import AuditError
from mati_db.settings import Settings, parse_settings
from mati_db.store import Connection, Store, recorded_run, run, state


def fit(
    store: Store, values: Mapping[str, Any], scheduler: Any = None, least_accuracy_share: float = 0
) -> model.FitReport:
    """A fit starts from the defaults, but for default_timezone, which describes the data and so stays."""
    parse_settings(values)
    with ExitStack() as stack:
        client = stack.enter_context(model.dask_client(scheduler)) if scheduler is not None else None
        con = stack.enter_context(store.writing())
        settings = parse_settings({**_default_timezone(con), **values})
        with recorded_run(con, "fit") as record:
            _prepare(con, settings)
            local = model.LocalRunner(store.workspace)
            with model.runner_for(client, settings.shared_folder, local) as runner:
                report = model.fit(con, settings, local, runner)
            _audit(con)
            _audit_accuracy(report, state.last_run(con, "fit"), least_accuracy_share)
            record.details = asdict(report)
    return report


def refresh(store: Store) -> int:
    """Rescore the users with new check-ins. Returns their number."""
    with store.locked():
        state.require_model(store.reader.cursor())
        changes = state.changes(store.reader.cursor())
        if not changes["users_to_refresh"]:
            return 0
        with store.writing() as con, recorded_run(con, "refresh") as record:
            _prepare(con, state.last_settings(con))
            seconds = model.refresh(con, changes["scored_run"], model.LocalRunner(store.workspace))
            _audit(con)
            record.details = {"users": changes["users_to_refresh"], "seconds": seconds}
    return int(changes["users_to_refresh"])


def _default_timezone(con: Connection) -> dict[str, Any]:
    return {name: value for name, value in state.stored_settings(con, "set").items() if name == "default_timezone"}


def _prepare(con: Connection, settings: Settings) -> None:
    model.limit_resources(con, settings)
    ingest.require_local_times(con, settings.default_timezone)


def _audit(con: Connection) -> None:
    if faults := [fault for (fault,) in run(con, "operations/faults").fetchall()]:
        raise AuditError(f"The new model failed its audit, so the served one was kept: {'; '.join(faults)}.")


def _audit_accuracy(report: model.FitReport, served: dict[str, Any], least_share: float) -> None:
    """Figures from different splits are not compared: the paper split's run several times higher."""
    f1, least = report.validation_f1 or 0, least_share * (served.get("validation_f1") or 0)
    if report.validation == served.get("validation") and f1 < least:
        raise AuditError(
            f"The new model's validation F1@5 is {f1:.4f}, below {least:.4f}, so the served one was kept. "
            "Look at the new rows; `mati fit` publishes whatever its accuracy."
        )
