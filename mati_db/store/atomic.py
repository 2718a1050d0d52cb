"""Puts a finished file in another's place, all at once and durably."""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from mati_db.errors import StorageError


def replace_file(draft: Path, target: Path) -> None:
    """The result has the permissions of the target, and where we may set them its owner and group."""
    if target.exists():
        _copy_access(target, draft)
    flush(draft)
    draft.replace(target)
    flush(target.parent)


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def refuse_to_overwrite(database: Path, target: str | os.PathLike[str]) -> None:
    with suppress(OSError):
        if database.samefile(target):
            raise StorageError(f"{target} is the database itself. Name another target.")


def _copy_access(source: Path, draft: Path) -> None:
    owner = source.stat()
    # Only root may give a file away, but any member may keep its group.
    for user in (-1, owner.st_uid):
        with suppress(OSError):
            os.chown(draft, user, owner.st_gid)
    shutil.copystat(source, draft)
    if draft.stat().st_gid != owner.st_gid:
        # Our own group gets no more than everyone had.
        draft.chmod(owner.st_mode & ~stat.S_IRWXG | (owner.st_mode & stat.S_IRWXO) << 3)
    os.utime(draft)
