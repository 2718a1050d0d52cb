"""Fits the models, and rescores users under a fitted one."""

from mati_db.model.batches import LocalRunner, Runner
from mati_db.model.fitting import FitReport, fit

__all__ = ["FitReport", "LocalRunner", "Runner", "fit"]
