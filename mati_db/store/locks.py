"""Keeps read-write DuckDB clients off a file while it is being replaced."""

import fcntl
import struct
import sys
import time
from typing import BinaryIO

from mati_db.errors import BusyError

_RETRY_SECONDS = 0.1


def hold_off_writers(file: BinaryIO, deadline: float) -> None:
    """Take the lock that a read-only DuckDB client takes, until `file` closes.

    A read-write client would go on committing to the replaced file, and its log would be replayed onto the new one.
    """
    while True:
        try:
            return _share(file)
        except (BlockingIOError, PermissionError):
            if time.monotonic() >= deadline:
                raise BusyError(
                    f"A read-write DuckDB client holds {file.name}. Close it or reopen it with -readonly, "
                    "then try again."
                ) from None
            time.sleep(_RETRY_SECONDS)


def _share(file: BinaryIO) -> None:
    # Not lockf: a process loses that lock when any of its threads closes any descriptor of the file.
    if sys.platform == "linux":
        fcntl.fcntl(file, fcntl.F_OFD_SETLK, struct.pack("hhqqi4x", fcntl.F_RDLCK, 0, 0, 0, 0))
    else:
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
