"""Notices what SQL has changed in the loaded tables, and makes the rest of the file agree with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from mati_db.errors import InputError
from mati_db.facts import places
from mati_db.store import Connection, run


@contextmanager
def after_edits(con: Connection) -> Iterator[None]:
    """Surrounds each change that mati_db makes to the loaded tables, so that any other is known to be an edit."""
    run(con, "ingest/macros")
    if edited := sorted(name for (name,) in con.execute("select table_name from _data.edited").fetchall()):
        _adopt(con)
    for name in edited:
        run(con, "admin/corrections/mark_stale", cause=f"{name} was changed by SQL")
    yield
    run(con, "admin/corrections/seal")


def _adopt(con: Connection) -> None:
    for poi_id, zone in run(con, "admin/corrections/unknown_zones").fetchall():
        raise InputError(f"In pois, {poi_id} has the timezone {zone}. Set it by SQL to a name such as Europe/Paris.")
    run(con, "admin/corrections/every_place")
    places.derive(con)
    run(con, "admin/corrections/adopt_place_edits")
    places.settle(con, retime_all=True)
    run(con, "admin/corrections/adopt_checkin_edits")
    run(con, "admin/corrections/adopt_friendship_edits")
