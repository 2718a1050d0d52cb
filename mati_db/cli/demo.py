"""A first look, on a synthetic city."""

import tempfile
from pathlib import Path
from typing import Annotated, Any

import typer

from mati_db import synthetic
from mati_db.cli.app import app
from mati_db.cli.output import say, show
from mati_db.database import connect
from mati_db.errors import StorageError
from mati_db.store import statement

USER = "7"
FRIDAY = "2026-01-09 23:00"


def questions(here: tuple[float, float]) -> dict[str, dict[str, Any]]:
    return {
        f"For user {USER}, at any time": {"user": USER},
        f"For user {USER}, on Tuesday at 08:00": {"user": USER, "visit_time": "2026-01-06 08:00"},
        f"For user {USER}, on Friday at 23:00": {"user": USER, "visit_time": FRIDAY},
        "For a stranger beside place 12, on Friday at 23:00": {"visit_time": FRIDAY, "near": here},
        f"Where user {USER} goes next, returns included": {"user": USER, "visited": "include"},
        "For a visitor who has just been to places 31 and 12": {"recent_pois": [31, 12]},
    }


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
        for title, arguments in questions((city.pois.latitude[12], city.pois.longitude[12])).items():
            say(f"\n{title}:")
            listed = handle.recommend(n=5, **arguments)
            show(listed[["rank", "poi_id", "score", "name", "distance_km"]].dropna(axis="columns"))
    say(f"\nNext: mati recommend {db} {USER}" if db else "\nTo keep this database: mati demo demo.duckdb")
