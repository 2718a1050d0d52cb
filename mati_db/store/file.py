"""The one write path: lock, copy, change the copy, checkpoint, fsync, rename.

Readers never block a writer or see half of a change, and a crash leaves the last good file.
"""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb
import filelock

from mati_db.errors import BusyError, StorageError
from mati_db.store import connections, locks, schema
from mati_db.store.atomic import replace_file
from mati_db.store.reader import Reader, open_read_only
from mati_db.store.statements import Connection, run


class Store:
    """One database file. `wait` is how many seconds a write waits for another writer."""

    def __init__(self, path: Path, *, read_only: bool, wait: float) -> None:
        self.path = path.absolute()
        self.reader = Reader(self.path)
        self._read_only = read_only
        self._wait = wait
        real = path.resolve()
        self._lock = filelock.FileLock(real.with_name(f"{real.name}.lock"))
        self.workspace = real.with_name(f"{real.name}.work")

    def prepare(self) -> None:
        """Create or migrate the file if that is needed and allowed, and refuse one that is not ours."""
        if self._read_only:
            self.reader.cursor()
        elif not self._is_current():
            with self.writing():
                pass

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out, across several writes if need be."""
        if self._read_only:
            raise StorageError(f"{self.path} was opened with read_only=True. Open it without that to change it.")
        if not self.workspace.parent.is_dir():
            raise StorageError(f"The folder {self.workspace.parent} does not exist. Create it first.")
        try:
            held = self._lock.acquire(timeout=self._wait)
        except filelock.Timeout:
            raise BusyError(
                f"Another writer has held {self.path} for {self._wait:g} s. Try later, or raise --wait."
            ) from None
        except OSError as error:
            raise StorageError(f"Cannot write beside {self.path}: {error.strerror}.") from error
        with held:
            yield

    @contextmanager
    def writing(self, *, compact: bool = False) -> Iterator[Connection]:
        """A connection to a private copy, which replaces the file if the block succeeds.

        `compact` rewrites the copy first, so that no deleted row stays in its bytes.
        """
        target, draft = self.path.resolve(), self.workspace / "draft.duckdb"
        with self.locked(), ExitStack() as cleanup:
            try:
                shutil.rmtree(self.workspace, ignore_errors=True)
                self.workspace.mkdir(mode=0o700)
                cleanup.callback(shutil.rmtree, self.workspace, ignore_errors=True)
                is_new = not self._copy(target, draft, cleanup)
                with connections.attach(draft, read_only=False, spill_to=self.workspace / "spill") as con:
                    if is_new:
                        run(con, "store/unfitted")
                    yield con
                    con.execute(f"checkpoint {connections.CATALOG}")
                    if compact:
                        draft = _rewrite(con, self.workspace / "compact.duckdb")
                replace_file(draft, target)
            except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
                raise StorageError(f"Could not write {self.path}, which is unchanged: {error}") from error
            except duckdb.OutOfMemoryException as error:
                raise StorageError(
                    f"Out of memory, and {self.path} is unchanged. Raise memory_limit or lower threads. "
                    + str(error).splitlines()[0]
                ) from error
        self.reader.release()

    def _has_content(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > 0

    def _is_current(self) -> bool:
        if not self._has_content():
            return False
        with open_read_only(self.path) as con:
            return schema.is_current(con, self.path)

    def _copy(self, target: Path, draft: Path, cleanup: ExitStack) -> bool:
        """Make the draft, in the current format. False if there was nothing to copy."""
        log = target.with_name(f"{target.name}.wal")
        if not self._has_content():
            log.unlink(missing_ok=True)
            schema.migrate(draft)
            return False
        if not os.access(target, os.W_OK):
            raise StorageError(f"{self.path} is write-protected. Change its permissions first.")
        deadline = time.monotonic() + self._wait
        while True:
            source = cleanup.enter_context(target.open("rb"))
            locks.hold_off_writers(source, deadline)
            is_current = self._is_current()
            if not log.exists():
                break
            # A client crashed with commits still in its log. DuckDB folds them in when it opens the file to write.
            source.close()
            self.reader.release()
            with connections.attach(target, read_only=False, spill_to=self.workspace / "spill") as con:
                con.execute(f"checkpoint {connections.CATALOG}")
            log.unlink(missing_ok=True)
        shutil.copyfile(target, draft)
        if not is_current:
            schema.migrate(draft)
        return True


def _rewrite(con: Connection, fresh: Path) -> Path:
    con.execute(connections.attach_statement(fresh, read_only=False, catalog="fresh"))
    con.execute(f"copy from database {connections.CATALOG} to fresh; checkpoint fresh")
    return fresh
