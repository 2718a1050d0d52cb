"""The `mati` command. Each command mirrors a method of Database."""

import sys

from mati_db.cli import asking, changing, demo
from mati_db.cli.app import app
from mati_db.cli.output import notify
from mati_db.errors import BusyError, MatiError

__all__ = ["app", "asking", "changing", "demo", "main"]

EXIT_REFUSED = 1
EXIT_BUSY = 75


def main() -> None:
    try:
        app(prog_name="mati")
    except MatiError as error:
        notify(f"mati: {error}")
        sys.exit(EXIT_BUSY if isinstance(error, BusyError) else EXIT_REFUSED)
