"""Fits the models, and rescores users under a fitted one."""

from mati_db.model.batches import LocalRunner
from mati_db.model.cluster import dask_client, runner_for
from mati_db.model.fitting import FitReport, fit
from mati_db.model.refreshing import refresh, rescore
from mati_db.model.splits import training_copy
from mati_db.model.stages import limit_resources
from mati_db.model.tables import stage

__all__ = [
    "FitReport",
    "LocalRunner",
    "dask_client",
    "fit",
    "limit_resources",
    "refresh",
    "rescore",
    "runner_for",
    "stage",
    "training_copy",
]
