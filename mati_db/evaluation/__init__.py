"""The paper's experiment on the user's own data: fit on a scratch copy, then judge the models on the hidden rows."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import pandas as pd

from mati_db import ingest
from mati_db.evaluation.ablation import without_each_group
from mati_db.evaluation.experiment import compare_models
from mati_db.evaluation.holdout import fitted_copy
from mati_db.settings import Protocol
from mati_db.store import Store, recorded_run


def evaluate(store: Store, protocol: Protocol, overrides: Mapping[str, Any]) -> pd.DataFrame:
    """One row per model, segment of users and list length, also stored in `evaluations`."""
    with store.writing() as con, ingest.after_edits(con), recorded_run(con, "evaluate") as record:
        with fitted_copy(con, protocol, overrides, store.workspace) as holdout:
            results = compare_models(holdout.con)
        results.insert(0, "protocol", protocol)
        con.append("evaluations", results.assign(run_id=record.id), by_name=True)
        record.details = {"protocol": protocol, "fit": asdict(holdout.report)}
    return results


def ablate(store: Store, protocol: Protocol, overrides: Mapping[str, Any]) -> pd.DataFrame:
    """One row per group of signals, also stored in the run's details."""
    with store.writing() as con, ingest.after_edits(con), recorded_run(con, "ablate") as record:
        with fitted_copy(con, protocol, overrides, store.workspace) as holdout:
            results = without_each_group(holdout)
        record.details = {"protocol": protocol, "results": results.to_dict("records")}
    return results
