"""Fits, refreshes and upgrades. Each is audited, and published only if it passes."""

import json
import uuid
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import asdict
from typing import Any

from mati_db import facts, model
from mati_db.errors import AuditError
from mati_db.outcomes import FitReport
from mati_db.progress import announce
from mati_db.settings import Settings, lasting, parse_settings
from mati_db.store import Connection, Store, public, recorded_run, run, state
from mati_db.store.pipeline import steps_under


def fit(store: Store, values: Mapping[str, Any], scheduler: Any = None, least_accuracy_share: float = 0) -> FitReport:
    """A fit starts from the defaults, but for the settings that last. It says which others it drops."""
    parse_settings(values)
    with ExitStack() as stack:
        client = stack.enter_context(model.dask_client(scheduler)) if scheduler is not None else None
        con = stack.enter_context(store.writing())
        served, earlier = state.fit_report(con), state.last_settings(con)
        settings = parse_settings({**lasting(earlier), **values})
        with facts.after_edits(con):
            facts.require_local_times(con, settings.default_timezone)
        report = _fit(con, store, settings, client, _dropped(earlier, settings))
        _audit_accuracy(report, served, least_accuracy_share)
    return report


def rebuild(con: Connection, store: Store) -> None:
    """Fit again what another release fitted, with the settings that it was given. No old model is ever read."""
    settings = state.last_settings(con)
    with facts.after_edits(con):
        facts.apply_default_timezone(con, settings.default_timezone)
    if not state.has_model(con):
        return
    if len(con.table("checkins")):
        announce(f"{store.path} is from another release of mati_db. Rebuilding its model, once.")
        _fit(con, store, settings, None, [])
    else:
        con.execute("drop schema _fit cascade")


def refresh(store: Store) -> int:
    """Rescore the users with new check-ins. Returns their number."""
    with store.locked():
        state.require_model(store.reader.cursor())
        changes = state.changes(store.reader.cursor())
        if not changes["users_to_refresh"]:
            return 0
        with store.writing() as con, facts.after_edits(con), recorded_run(con, "refresh") as record:
            settings = state.last_settings(con)
            model.limit_resources(con, settings, store.memory_limit)
            facts.require_local_times(con, settings.default_timezone)
            seconds = model.refresh(con, changes["scored_run"], model.LocalRunner(store.workspace))
            _audit(con)
            con.execute("update _fit.fit_record set scored_run = ?", [record.id])
            record.details = {"users": changes["users_to_refresh"], "seconds": seconds}
    return int(changes["users_to_refresh"])


def _fit(con: Connection, store: Store, settings: Settings, client: Any, notices: list[str]) -> FitReport:
    with recorded_run(con, "fit") as record:
        model.limit_resources(con, settings, store.memory_limit)
        local, taken = model.LocalRunner(store.workspace), public.claim_names(con)
        public.refuse_if_needed(taken)
        with model.runner_for(client, settings.shared_folder, local) as runner:
            report = model.fit(con, settings, runner, [step.name for step in taken], uuid.uuid4().hex)
        _audit(con)
        public.record_names(con, [step for step in steps_under("public") if step not in taken])
        report.notices.extend(notices)
        report.notices.extend(f"Your own {step.creates[0]} stands in the place of mati_db's." for step in taken)
        record.details = asdict(report)
        run(con, "admin/record_fit", run_id=record.id, report=json.dumps(record.details))
        con.execute("delete from _data.stale")
    return report


def _dropped(earlier: Settings, settings: Settings) -> list[str]:
    before, now = earlier.model_dump(mode="json"), settings.model_dump(mode="json")
    names = sorted(earlier.model_fields_set - settings.model_fields_set)
    dropped = [f"{name}={json.dumps(before[name])}" for name in names if before[name] != now[name]]
    notice = f"This fit dropped what was set for the last: {', '.join(dropped)}. Give them again, or use --config."
    return [notice] if dropped else []


def _audit(con: Connection) -> None:
    if faults := [fault for (fault,) in run(con, "admin/faults").fetchall()]:
        raise AuditError(f"The new model failed its audit, so the served one was kept: {'; '.join(faults)}.")


def _audit_accuracy(report: FitReport, served: dict[str, Any], least_share: float) -> None:
    """Figures from different splits are not compared: the paper split's run several times higher."""
    f1, least = report.validation_f1 or 0, least_share * (served.get("validation_f1") or 0)
    if report.validation == served.get("validation") and f1 < least:
        raise AuditError(
            f"The new model's validation F1@5 is {f1:.4f}, below {least:.4f}, so the served one was kept. "
            "Look at the new rows; `mati fit` publishes whatever its accuracy."
        )
