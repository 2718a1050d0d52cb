"""Scratch folders. They hold copies of people's data, so they are private, and the next run clears a dead one's."""

import fcntl
import glob
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote


def workspace_of(target: Path) -> Path:
    """One for each account, so that what one cannot clear does not block another."""
    return Path(f"{_workspace_prefix(target)}{os.geteuid()}")


@contextmanager
def workspace(target: Path) -> Iterator[Path]:
    """The caller holds the writers' lock, so any workspace that exists was abandoned."""
    prefix, folder = _workspace_prefix(target).name, workspace_of(target)
    for old in folder.parent.glob(f"{glob.escape(prefix)}*"):
        if old.name.removeprefix(prefix).isdigit():
            shutil.rmtree(old, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        if target.exists() and target.stat().st_mode & stat.S_IWGRP:
            with suppress(OSError):
                os.chown(folder, -1, target.stat().st_gid)
                folder.chmod(0o770)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def scratch(parent: Path, prefix: str) -> Iterator[Path]:
    """A temporary folder, for work that holds no other lock. Its own lock tells it from an abandoned one."""
    for old in parent.glob(f"{glob.escape(prefix)}*"):
        # An empty one may be about to be locked.
        with suppress(OSError):
            if any(old.iterdir()):
                with _claimed(old):
                    shutil.rmtree(old)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        with _claimed(folder):
            yield folder


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)


def _workspace_prefix(target: Path) -> Path:
    """Beside the file, or above any question mark in its path, since DuckDB cannot write below one."""
    before, mark, after = str(target).partition("?")
    return Path(f"{before}{quote(mark + after, safe='')}.work-")
