"""Loads check-ins, places, friendships and outside scores from files, DataFrames and SQL servers."""

from mati_db.ingest import corrections
from mati_db.ingest.edits import after_edits
from mati_db.ingest.loading import load, stage_test_rows
from mati_db.ingest.opening import read_new_rules
from mati_db.ingest.options import LoadOptions
from mati_db.ingest.report import LoadReport
from mati_db.ingest.sources import Source, listed, stored_names
from mati_db.ingest.zones import apply_default_timezone, require_local_times

__all__ = [
    "LoadOptions",
    "LoadReport",
    "Source",
    "after_edits",
    "apply_default_timezone",
    "corrections",
    "listed",
    "load",
    "read_new_rules",
    "require_local_times",
    "stage_test_rows",
    "stored_names",
]
