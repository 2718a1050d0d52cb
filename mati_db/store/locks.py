"""Keeps read-write DuckDB clients off a file while it is being replaced."""

import fcntl
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from mati_db.errors import BusyError

_RETRY_SECONDS = 0.1


@contextmanager
def writers_held_off(path: Path, wait: float) -> Iterator[None]:
    """Hold the lock that a read-only DuckDB client takes.

    A read-write client would go on committing to the replaced file, and its log would be replayed onto the new one.
    """
    deadline = time.monotonic() + wait
    with path.open("rb") as file:
        while True:
            try:
                _share(file)
                break
            except (BlockingIOError, PermissionError):
                if time.monotonic() >= deadline:
                    raise BusyError(
                        f"A read-write DuckDB client holds {path}. Close it or reopen it with -readonly, "
                        "then try again."
                    ) from None
                time.sleep(_RETRY_SECONDS)
        yield


def _share(file: BinaryIO) -> None:
    # Not lockf: a process loses that lock when any of its threads closes any descriptor of the file.
    if sys.platform == "linux":
        fcntl.fcntl(file, fcntl.F_OFD_SETLK, struct.pack("hhqqi4x", fcntl.F_RDLCK, 0, 0, 0, 0))
    else:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
