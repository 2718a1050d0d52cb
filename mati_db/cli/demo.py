"""A first look, on a synthetic city."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from mati_db import synthetic
from mati_db.cli.app import app
from mati_db.cli.output import say, show
from mati_db.database import connect
from mati_db.errors import StorageError
from mati_db.store import statement

USER = "7"
TIMES = {"at any time": None, "on Tuesday at 08:00": "2026-01-06 08:00", "on Friday at 23:00": "2026-01-09 23:00"}


@app.command()
def demo(db: Annotated[Path | None, typer.Argument(help="Keep the database in this new file.")] = None) -> None:
    """Fit a synthetic city, and print its slabs and some recommendations."""
    if db and db.exists():
        raise StorageError(f"{db} exists. Name a new file, so that no synthetic row is mixed with your data.")
    city = synthetic.city()
    with tempfile.TemporaryDirectory() as scratch, connect(db or Path(scratch) / "demo.duckdb") as handle:
        handle.load_pois(city.pois)
        handle.load_checkins(city.checkins)
        handle.load_friendships(city.friendships)
        say(f"A synthetic city. {handle.fit()}\n\nThe busiest slabs:")
        show(handle.sql(statement("report/busiest_slabs")))
        for when, visit_time in TIMES.items():
            say(f"\nFor user {USER}, {when}:")
            show(handle.recommend(USER, n=5, visit_time=visit_time)[["rank", "poi_id", "score", "name"]])
    say(f"\nNext: mati recommend {db} {USER}" if db else "\nTo keep this database: mati demo demo.duckdb")
