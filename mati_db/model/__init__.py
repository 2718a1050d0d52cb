"""Fits the models, and rescores users under a fitted one."""

from mati_db.model.batches import LocalRunner, score_users
from mati_db.model.cluster import dask_client, runner_for
from mati_db.model.fitting import fit
from mati_db.model.refreshing import refresh
from mati_db.model.shared import limit_resources
from mati_db.model.splits import Split, split_by, training_copy

__all__ = [
    "LocalRunner",
    "Split",
    "dask_client",
    "fit",
    "limit_resources",
    "refresh",
    "runner_for",
    "score_users",
    "split_by",
    "training_copy",
]
