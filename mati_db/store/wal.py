"""Keeps the commits that a crashed read-write client left in DuckDB's write-ahead log.

They are replayed into the draft, since a read-only client would keep us from folding them into the file itself.
"""

import shutil
from pathlib import Path

from mati_db.errors import StorageError
from mati_db.store.atomic import flush, replace_file


def log_of(database: Path) -> Path:
    """DuckDB takes whatever follows a question mark for a URL's query."""
    before, mark, after = str(database).partition("?")
    return Path(f"{before}.wal{mark}{after}")


def copy_log(target: Path, draft: Path) -> None:
    if log_of(target).exists():
        shutil.copyfile(log_of(target), log_of(draft))


def publish(draft: Path, target: Path) -> None:
    """The log must not meet the new file, nor go before the new file is safe. So that waits under a known name."""
    if log_of(target).exists():
        replace_file(draft, _waiting(target), like=target)
        log_of(target).unlink()
        flush(target.parent)
        draft = _waiting(target)
    replace_file(draft, target)


def finish_publishing(target: Path) -> None:
    """Complete or undo a publish that was cut off between those steps."""
    waiting, log = _waiting(target), log_of(target)
    if not waiting.exists():
        return
    if any(path.exists() and path.stat().st_mtime_ns > waiting.stat().st_mtime_ns for path in (target, log)):
        raise StorageError(
            f"A crash left {waiting}, and {target} has been changed since. Each may hold rows that the other lacks. "
            f"Copy over what you need, then remove {waiting.name}."
        )
    if log.exists():
        waiting.unlink()
    else:
        replace_file(waiting, target)


def _waiting(target: Path) -> Path:
    return target.with_name(f"{target.name}.publishing")
