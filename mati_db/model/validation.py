"""Learns on hidden visits what cannot be learnt on the training rows: source weights, the ranker, and α, β, φ."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from mati_db.model import em, ranker, tuning
from mati_db.model.batches import LocalRunner, run_batches
from mati_db.model.splits import FUTURE_CUTS, training_copy
from mati_db.model.stages import build_global_tables, start_model
from mati_db.model.tables import stage
from mati_db.progress import Stages
from mati_db.settings import Protocol, Settings
from mati_db.store import Connection, execute, frame, run, scalar, statement

# A small log is cut again, up to three times, until the ranker has seen enough users.
ENOUGH_USERS = 3000
MOST_USERS = 3500
LEAST_USERS = 20
LEAST_TUNING_CHECKINS = {"paper": 15, "future": 0}


@dataclass
class Learnt:
    """Starts as the priors."""

    values: dict[str, Any]
    is_tuned: bool = False
    curves: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=tuning.CURVE_COLUMNS))
    source_weights: em.Matrix = field(default_factory=em.prior_source_weights)
    examples: pd.DataFrame = field(default_factory=pd.DataFrame)
    ranker_weights: em.Matrix | None = None
    em_history: list[pd.DataFrame] = field(default_factory=list)
    protocol: Protocol | None = None
    users: int = 0
    f1: float | None = None


def validate(con: Connection, settings: Settings, folder: Path, stages: Stages) -> Learnt:
    """A log too flat in time for the `future` split gets the `paper` one, and one too small for both the priors."""
    learnt = Learnt(tuning.starting_values(settings.fixed()))
    protocols: list[Protocol] = [settings.validation, "paper"]
    for protocol in dict.fromkeys(protocols):
        examples = []
        for cut, copy in enumerate(trial_copies(con, settings, protocol, folder, stages)):
            with stages.stage("tuning"):
                if learnt.protocol is None:
                    learnt.protocol = protocol
                    _learn_time_layer(copy, settings, protocol, learnt)
                rows = frame(copy, "tuning/ranker_examples")
                examples.append(rows.assign(pool=rows.user_key * len(FUTURE_CUTS) + cut))
                learnt.users += scalar(copy, "tuning/count_tested_users")
        if examples:
            with stages.stage("ranker"):
                learnt.examples = pd.concat(examples, ignore_index=True)
                _learn_ranker(con, learnt)
            break
    return learnt


def trial_copies(
    con: Connection, settings: Settings, protocol: Protocol, folder: Path, stages: Stages
) -> Iterator[Connection]:
    """For each usable cut, a copy fitted on its training rows, with its tested users' pools in `trials`."""
    source = scalar(con, "store/current_catalog")
    seen = 0
    for cut in range(len(FUTURE_CUTS)):
        with training_copy(con, protocol, cut, settings.seed) as copy:
            stage(copy, "evaluation/truth", most_users=MOST_USERS)
            users = scalar(copy, "tuning/count_tested_users")
            if users < LEAST_USERS:
                continue
            start_model(copy, settings)
            for table in ("slots", "slabs"):
                copy.execute(f"create table {table} as from {source}.main.{table}")
            build_global_tables(copy, settings, stages)
            stage(copy, "tuning/tested_users")
            copy.execute("create or replace temp table changed_users as from tested_users")
            files = run_batches(copy, LocalRunner(folder), ("signals",), stages)["signals"]
            execute(copy, f"create temp table signals as {statement('base/batch_files')}", files=files)
            stage(copy, "tuning/trials")
            yield copy
        if (seen := seen + users) >= ENOUGH_USERS:
            return


def _learn_time_layer(copy: Connection, settings: Settings, protocol: Protocol, learnt: Learnt) -> None:
    weights = em.fit_source_weights(frame(copy, "em/held_out_sources"))
    learnt.source_weights = weights.state
    learnt.em_history.append(weights.history("source_weights"))
    run(copy, "em/em_source_weights", weight_rows=em.source_weight_rows(weights.state))
    stage(copy, "tuning/tuning_users", least_checkins=LEAST_TUNING_CHECKINS[protocol])
    if len(copy.table("tuning_users")) >= LEAST_USERS:
        learnt.values, learnt.curves = tuning.tune(copy, settings.fixed())
        learnt.is_tuned = True


def _learn_ranker(con: Connection, learnt: Learnt) -> None:
    if not (examples := learnt.examples).empty:
        signals = ranker.signal_names(examples)
        learnt.ranker_weights = ranker.learn(examples, signals)
        scores = ranker.linear_scores(examples, signals, learnt.ranker_weights)
        rows = examples[["pool", "hidden", "is_hit"]].assign(score=scores, line=examples.index)
        learnt.f1 = round(scalar(con, "tuning/validation_f1", scored_rows=rows, users=learnt.users), 6)
