"""What keeps a served file current: fits, refreshes, exports, scheduled jobs and erasure."""

from mati_db.operations.exporting import export
from mati_db.operations.forgetting import forget
from mati_db.operations.jobs import Job, read_job, read_toml
from mati_db.operations.recomputing import recompute
from mati_db.operations.status import status
from mati_db.operations.updating import fit, refresh

__all__ = ["Job", "export", "fit", "forget", "read_job", "read_toml", "recompute", "refresh", "status"]
