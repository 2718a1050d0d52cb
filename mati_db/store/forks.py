"""What a forked child must leave alone: its parent's connections, and its parent's spill folder."""

import atexit
import ctypes
import os
import shutil
import tempfile
import uuid
from functools import cache
from pathlib import Path


def abandon(inherited: object) -> None:
    """Keep an object alive for ever. Closing a connection waits for threads that only the parent has."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(inherited))


def private_spill() -> Path:
    """Where a reader's queries spill. It may have no right to write beside the file, and the rows are personal."""
    return _private_folder(os.getpid()) / uuid.uuid4().hex


@cache
def _private_folder(owner: int) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="mati-"))

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)

    return folder
