"""Loads check-ins, places, friendships and outside scores from files, DataFrames and SQL servers."""

from mati_db.ingest.forgetting import remember_forgotten
from mati_db.ingest.loading import load
from mati_db.ingest.options import LoadOptions
from mati_db.ingest.report import LoadReport
from mati_db.ingest.sources import Source
from mati_db.ingest.zones import apply_default_timezone, require_local_times

__all__ = [
    "LoadOptions",
    "LoadReport",
    "Source",
    "apply_default_timezone",
    "load",
    "remember_forgotten",
    "require_local_times",
]
