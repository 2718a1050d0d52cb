"""Runs one write many times, each on its own copy of a folder, and kills it at a different step each time.

Usage: dying.py ACTION FOLDER STATEMENTS FILE_STEPS. It dies at that many statements, evenly spread, and at that many
of the last file-system steps. Prints each copy. Forking spares each run the imports.
"""

import os
import shutil
import signal
import sys
from pathlib import Path

import pandas as pd

import mati_db
from mati_db.store import statements

FILE_EVENTS = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.chmod", "os.utime", "shutil.copyfile"}
VISIT = pd.DataFrame({"user_id": ["new"], "poi_id": "0", "checked_in_at": "2024-10-01T12:00:00Z"})
ACTIONS = {
    "load": lambda db: db.load_checkins(VISIT),
    "fit": lambda db: db.fit(threads=1),
    "upgrade": lambda _: None,
    "forget": lambda db: db.forget(1),
}


def act(action, folder, on_step):
    def step_before(function, kind):
        return lambda *arguments, **values: on_step(kind) or function(*arguments, **values)

    statements.execute = step_before(statements.execute, "statement")
    os.fsync = step_before(os.fsync, "file")
    sys.addaudithook(lambda event, _: on_step("file") if event in FILE_EVENTS else None)
    ACTIONS[action](mati_db.connect(folder / "city.duckdb", create=False))


def run_copy(action, source, last=None):
    """Returns the copy, and the kind of each step that the write reached."""
    folder = Path(shutil.copytree(source, f"{source}-{last}"))
    trace = Path(f"{folder}.steps")
    if (child := os.fork()) == 0:
        file, seen = trace.open("w"), []

        def on_step(kind):
            print(kind, file=file, flush=True)
            seen.append(kind)
            if (kind, seen.count(kind)) == last:
                os.kill(os.getpid(), signal.SIGKILL)

        act(action, folder, on_step)
        os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == (-signal.SIGKILL if last else 0), last
    return folder, trace.read_text().split()


def main(action, source, statement_count, file_count):
    _, steps = run_copy(action, source)
    total, files = steps.count("statement"), steps.count("file")
    points = [("statement", total * part // statement_count) for part in range(1, statement_count + 1)]
    points += [("file", number) for number in range(1, files + 1)][files - file_count :]
    for point in points:
        print(run_copy(action, source, point)[0], flush=True)


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
