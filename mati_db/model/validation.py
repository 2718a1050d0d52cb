"""Learns on hidden visits what cannot be learnt on the training rows: source weights, the ranker, and α, β, φ."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from mati_db.model import em, ranker, tuning
from mati_db.model.batches import LocalRunner, run_batches
from mati_db.model.shared import build_shared_tables, start_model
from mati_db.model.splits import FUTURE_CUTS, training_copy
from mati_db.progress import Stages
from mati_db.settings import Protocol, Settings
from mati_db.store import Connection, Pipeline, connections, frame, lookup, run, scalar

# A small log is cut again, up to three times, until the ranker has seen enough users.
ENOUGH_USERS = 3000
MOST_USERS = 3500
LEAST_USERS = 20
LEAST_TUNING_CHECKINS = {"paper": 15, "future": 0}


@dataclass
class Learnt:
    """Starts as the priors."""

    values: dict[str, Any]
    source_weights: em.Matrix
    is_tuned: bool = False
    curves: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=tuning.CURVE_COLUMNS))
    examples: pd.DataFrame = field(default_factory=pd.DataFrame)
    ranker_weights: em.Matrix | None = None
    em_history: list[pd.DataFrame] = field(default_factory=list)
    protocol: Protocol | None = None
    users: int = 0
    f1: float | None = None


def validate(con: Connection, settings: Settings, folder: Path, stages: Stages) -> Learnt:
    """A log too flat in time for the `future` split gets the `paper` one, and one too small for both the priors."""
    learnt = Learnt(tuning.starting_values(settings.fixed()), em.prior_source_weights(_buckets(con)))
    protocols: list[Protocol] = [settings.validation, "paper"]
    for protocol in dict.fromkeys(protocols):
        examples = []
        for cut, (trial, users) in enumerate(trial_copies(con, settings, protocol, folder, stages)):
            with stages.stage("tuning"):
                if learnt.protocol is None:
                    learnt.protocol = protocol
                    signals = ranker.declared_signals(trial.con)
                    _learn_time_layer(trial, settings, protocol, learnt)
                rows = frame(trial.con, "validation/ranker_examples")
                examples.append(rows.assign(pool=rows.user_key * len(FUTURE_CUTS) + cut))
                learnt.users += users
        if examples:
            with stages.stage("ranker"):
                learnt.examples = pd.concat(examples, ignore_index=True)
                _learn_ranker(con, signals, learnt)
            break
    return learnt


def trial_copies(
    con: Connection, settings: Settings, protocol: Protocol, folder: Path, stages: Stages
) -> Iterator[tuple[Pipeline, int]]:
    """For each usable cut, a copy fitted on its training rows and its number of tested users. See `trials`."""
    source = connections.catalog_of(con)
    seen = 0
    for cut in range(len(FUTURE_CUTS)):
        with training_copy(con, protocol, cut, settings.seed) as copy:
            run(copy, "validation/truth", most_users=MOST_USERS)
            if (users := lookup(copy, "select count(distinct user_id) from truth")) < LEAST_USERS:
                continue
            trial = start_model(copy, settings, skipped=["public/slots", "public/slabs"])
            for table in ("slots", "slabs"):
                copy.execute(f"create table {table} as from {source}.main.{table}")
            build_shared_tables(trial, settings, stages)
            trial.make("fit/scoring/signals", "fit/scoring/find_peers")
            run(copy, "validation/tested_users")
            files = run_batches(copy, copy.table("tested_users").df(), LocalRunner(folder), ("signals",), stages)
            run(copy, "validation/trials", **files)
            yield trial, users
        if (seen := seen + users) >= ENOUGH_USERS:
            return


def _learn_time_layer(trial: Pipeline, settings: Settings, protocol: Protocol, learnt: Learnt) -> None:
    copy = trial.con
    trial.make("fit/em/slab_sources")
    weights = em.fit_source_weights(frame(copy, "validation/held_out_sources"), _buckets(copy))
    learnt.source_weights = weights.state
    learnt.em_history.append(weights.history("source_weights"))
    trial.make("serve/layers/mati_parts", weight_rows=em.source_weight_rows(weights.state))
    run(copy, "validation/tuning_users", least_checkins=LEAST_TUNING_CHECKINS[protocol])
    if len(copy.table("tuning_users")) >= LEAST_USERS:
        learnt.values, learnt.curves = tuning.tune(copy, settings.fixed())
        learnt.is_tuned = True


def _learn_ranker(con: Connection, signals: pd.DataFrame, learnt: Learnt) -> None:
    if not (examples := learnt.examples).empty:
        learnt.ranker_weights = ranker.learn(examples, signals)
        scores = ranker.linear_scores(examples, signals, learnt.ranker_weights)
        rows = examples[["pool", "hidden", "is_hit"]].assign(score=scores, line=examples.index)
        learnt.f1 = round(scalar(con, "validation/validation_f1", scored_rows=rows, users=learnt.users), 6)


def _buckets(con: Connection) -> int:
    return int(lookup(con, "select _fit.evidence_bucket('infinity'::double) + 1"))
