"""A model of the training rows alone, and the measures of its lists against the hidden rows."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

from mati_db import facts, ingest, model, queries
from mati_db.errors import InputError, SettingsError
from mati_db.outcomes import FitReport
from mati_db.request import Request
from mati_db.settings import Protocol, Settings, parse_settings
from mati_db.store import Connection, frame, lookup, run, state

PROTOCOLS = get_args(Protocol)
LENGTHS = [5, 10, 20]
MOST_USERS = 5000
RESAMPLES = 1000


@dataclass(frozen=True)
class Holdout:
    """`con` holds the fitted copy, and the hidden first visits in `truth`."""

    con: Connection
    settings: Settings
    runner: model.LocalRunner
    report: FitReport


@contextmanager
def fitted_copy(
    con: Connection,
    protocol: Protocol,
    overrides: Mapping[str, Any],
    folder: Path,
    test: Any = None,
    cutoff: object = None,
) -> Iterator[Holdout]:
    """Fit with what the last fit's user set. Tuned values are not carried over, since they saw the hidden rows."""
    if protocol not in PROTOCOLS:
        raise SettingsError(f"The protocol {protocol} is unknown. Choose from {', '.join(PROTOCOLS)}.")
    stored = state.stored_settings(con, "set")
    settings = parse_settings({**stored, "validation": protocol, **overrides})
    model.limit_resources(con, settings)
    # The zone is set before the split, since the hidden rows need their local times too.
    facts.require_local_times(con, settings.default_timezone)
    if test is not None and cutoff is not None:
        raise SettingsError("Give test or cutoff, not both.")
    if test is not None:
        ingest.stage_test_rows(con, test, folder)
        given = frame(con, "validation/given_visits", default_timezone=settings.default_timezone)
        split = model.Split("given", "validation/hide_given", {"given_rows": given})
    else:
        # Another seed than the fit's own split, which would otherwise hide places from the same users again.
        split = model.split_by(protocol if cutoff is None else "future", 0, settings.seed + 1, _instant(cutoff))
    with model.training_copy(con, split) as copy:
        facts.apply_default_timezone(con, stored.get("default_timezone"))
        run(copy, "validation/truth", most_users=MOST_USERS if test is None else 2**40)
        if not len(copy.table("truth")):
            raise InputError(
                f"The {protocol} protocol finds no visit to hide: the log is too small or too flat in time. "
                "Load more check-ins, or try the other protocol."
                if test is None and cutoff is None
                else "That split leaves no first visit by a user who has earlier check-ins. Check its ids and times."
            )
        runner = model.LocalRunner(folder)
        yield Holdout(copy, settings, runner, model.fit(copy, settings, runner, skipped=["public/place_facts"]))


def _instant(cutoff: Any) -> str | None:
    """A time with no zone is in UTC."""
    try:
        return None if cutoff is None else pd.to_datetime(str(cutoff), utc=True, format="ISO8601").isoformat()
    except ValueError:
        raise SettingsError(f"cutoff must be a date or time such as 2026-01-09, not {cutoff!r}.") from None


def lists_of(copy: Connection, name: str, lengths: Sequence[int] = LENGTHS, novelty: float = 0) -> pd.DataFrame:
    """The tested users' lists at each length. Only under quotas is a short list not the start of a long one."""
    users = copy.table("truth").df().user_id.unique()

    def ask(n: int) -> pd.DataFrame:
        return queries.recommend_batch(copy, users, Request(n=n, model=name, novelty=novelty))[
            ["user_id", "rank", "poi_id"]
        ]

    if lookup(copy, "select time_layer like '%quotas' from _fit.models where model = ?", name):
        return pd.concat([ask(n).assign(n=n) for n in lengths])
    longest = ask(max(lengths))
    return pd.concat([longest[longest["rank"] <= n].assign(n=n) for n in lengths])


def user_metrics(copy: Connection, lists: pd.DataFrame) -> pd.DataFrame:
    return frame(copy, "validation/user_metrics", lists=lists, lengths=LENGTHS)


def paired_interval(differences: "pd.Series[float]") -> tuple[float, float, float]:
    """The mean, and its 95% bootstrap interval over users."""
    means = np.random.default_rng(0).choice(differences.to_numpy(), (RESAMPLES, len(differences))).mean(axis=1)
    low, high = np.quantile(means, [0.025, 0.975])
    return float(differences.mean()), float(low), float(high)
