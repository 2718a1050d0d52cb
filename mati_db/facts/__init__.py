"""Changes the loaded tables, and keeps them true to what is stated: by staged rows, SQL edits and corrections."""

from mati_db.facts.edits import after_edits
from mati_db.facts.opening import read_new_rules
from mati_db.facts.zones import apply_default_timezone, require_local_times

__all__ = ["after_edits", "apply_default_timezone", "read_new_rules", "require_local_times"]
