"""Puts a finished file in another's place, all at once and durably."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def replace_file(draft: Path, target: Path) -> None:
    """The target keeps its permissions and, where we may set them, its owner and group."""
    if target.exists():
        owner = target.stat()
        # Only root may give a file away, but any member may keep its group.
        for user in (-1, owner.st_uid):
            with suppress(PermissionError):
                os.chown(draft, user, owner.st_gid)
        shutil.copystat(target, draft)
        os.utime(draft)
    _flush(draft)
    draft.replace(target)
    _flush(target.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
