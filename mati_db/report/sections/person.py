"""One user's week, history and recommendations."""

import math

import pandas as pd

from mati_db import queries
from mati_db.errors import QueryError
from mati_db.report.blocks import Card, Section
from mati_db.report.charts import week_map
from mati_db.report.maps import personal_map
from mati_db.request import Request
from mati_db.store import Connection, frame

SHOWN_PLACES = 12


def section(con: Connection, user: str) -> Section:
    visited = frame(con, "report/visited_places", who=user)
    if visited.empty:
        raise QueryError(f"The user {user!r} has no check-in. Check the id, or leave the user out of the report.")
    listed = queries.recommend_batch(con, [user], Request())
    listed = listed.assign(place=listed["name"].astype("string").fillna("Place " + listed.poi_id.astype("string")))
    week = week_map(frame(con, "report/week", who=user), 220)
    cards = [
        Card("Their week", "Darker hours have more of their check-ins.", week, "full"),
        _history(visited),
        _map(con, visited, listed),
        _recommendations(con, user, visited, listed),
    ]
    lead = f"{visited.checkins.sum():,} check-ins at {len(visited):,} places. This section is personal data."
    return Section("User", f"User {user}", lead, cards)


def _history(visited: pd.DataFrame) -> Card:
    titles = {"place": "Place", "category": "Category", "checkins": "Check-ins", "last_visit": "Last visit"}
    table = _table(visited.head(SHOWN_PLACES), titles)
    return Card("Their history", "The places where they have checked in most.", table=table)


def _map(con: Connection, visited: pd.DataFrame, listed: pd.DataFrame) -> Card:
    visited, listed = (places.dropna(subset=["latitude", "longitude"]) for places in (visited, listed))
    if visited.empty:
        return Card("Their map", "None of their places has coordinates. Add them with `mati load --table pois`.")
    reading = "Blue dots are their places, and orange ones the recommendations, by rank."
    return Card("Their map", reading, personal_map(con, visited, listed))


def _recommendations(con: Connection, user: str, visited: pd.DataFrame, listed: pd.DataFrame) -> Card:
    title = "Their recommendations"
    if listed.empty:
        return Card(
            title, "They have visited every open place that is not private. Add places with `mati load`.", width="full"
        )
    names = dict(zip(visited.poi_id, visited.place, strict=True))
    explained = [queries.explain(con, place, Request(user)) for place in listed.poi_id]
    listed = listed.assign(
        reasons=[_reasons(parts) for parts in explained],
        behind=["\n".join(parts.because_of.explode().map(names).dropna().unique()) for parts in explained],
    )
    titles = {"rank": "#", "place": "Place", "category": "Category", "reasons": "Why", "behind": "Because they visited"}
    reading = "Their list from `mati_plus`, with the signals that most multiply each score over a typical place's."
    reading += " The factor is not the quantity: a short distance gives a large one."
    return Card(title, f"{reading} `mati explain` gives them all.", width="full", table=_table(listed, titles))


def _reasons(parts: pd.DataFrame) -> str:
    lifting = parts[parts.log_lift > 0].nlargest(3, "log_lift")
    lifts = zip(lifting.meaning, lifting.log_lift, strict=True)
    return "\n".join(f"×{math.exp(lift):.2f} for {meaning}" for meaning, lift in lifts)


def _table(rows: pd.DataFrame, titles: dict[str, str]) -> pd.DataFrame:
    filled = rows[list(titles)].dropna(axis="columns", how="all")
    return filled.rename(columns=titles).astype("string").fillna("")
