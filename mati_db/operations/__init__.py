"""What keeps a served file current: fits, refreshes, exports, scheduled jobs and corrections."""

from mati_db.operations.correcting import forget, merge_pois, unload
from mati_db.operations.exporting import export
from mati_db.operations.jobs import Job, read_job, read_toml
from mati_db.operations.recomputing import recompute
from mati_db.operations.status import status, summary
from mati_db.operations.updating import fit, rebuild, refresh

__all__ = [
    "Job",
    "export",
    "fit",
    "forget",
    "merge_pois",
    "read_job",
    "read_toml",
    "rebuild",
    "recompute",
    "refresh",
    "status",
    "summary",
    "unload",
]
