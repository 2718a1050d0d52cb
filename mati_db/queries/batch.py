"""Turns a table of queries into requests."""

import difflib
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import duckdb
import pandas as pd

from mati_db.errors import QueryError
from mati_db.queries.lists import lists
from mati_db.request import ARGUMENTS, COLUMNS, NUMBER, TEXT, Argument, Request, Row, as_list, without_defaults
from mati_db.store import Connection

Queries: TypeAlias = pd.DataFrame | Iterable[object] | None

# A table may also spell a point as its two columns, and give a slab for a time.
_READERS = {name: Argument(NUMBER, "", "") for name in (*COLUMNS, "slab_id")} | ARGUMENTS
_READERS["user_id"] = Argument(TEXT, "", "")
_NICKNAMES = {
    "user": "user_id",
    "category": "categories",
    "time": "visit_time",
    "radius": "radius_km",
    "slab": "slab_id",
}
_NICKNAMES |= dict.fromkeys(("lat", "latitude"), "near_lat") | dict.fromkeys(("lon", "lng", "longitude"), "near_lon")


def all_users(con: Connection) -> pd.DataFrame:
    return con.execute("select distinct user_id from checkins order by user_id").df()


def recommend_batch(con: Connection, queries: Queries, defaults: Request) -> pd.DataFrame:
    """The caller's own columns follow the list's. One whose name is taken gets the prefix query_."""
    given = all_users(con) if queries is None else _as_frame(queries)
    own = [name for name in given.columns if name not in _READERS]
    _refuse_mistyped(own)
    rows = _rows(given.drop(columns=own), defaults.row())
    if "slab_id" in given:
        times = dict(con.execute("from _fit.slab_times").fetchall())
        rows = [row | {"visit_time": _time_of(row["slab_id"], times)} if "slab_id" in row else row for row in rows]
    listed = lists(con, rows)
    passed = given[own].take(listed.query_id.to_numpy()).reset_index(drop=True)
    return (
        pd.concat([listed, passed.rename(columns=lambda name: f"query_{name}" if name in listed else name)], axis=1)
        if own
        else listed
    )


def _time_of(slab_id: float, times: dict[float, str]) -> str:
    if slab_id not in times:
        raise QueryError(f"There is no slab {slab_id:g}. Give a slab_id from the table slabs.")
    return times[slab_id]


def _refuse_mistyped(names: list[str]) -> None:
    """Passed through, such a column would be ignored in silence."""
    for name in names:
        word = str(name).strip().lower()
        alike = difflib.get_close_matches(word, [*_READERS, *_NICKNAMES], 1, 0.8)
        if alike:
            meant = _NICKNAMES.get(alike[0], alike[0])
            raise QueryError(
                f"queries has the column {name}. Call it {meant}, or if it is your own, something unlike it."
            )


def _as_frame(queries: pd.DataFrame | Iterable[object]) -> pd.DataFrame:
    if isinstance(queries, pd.DataFrame | Mapping):
        return pd.DataFrame(queries)
    if hasattr(queries, "__arrow_c_stream__") and not (hasattr(queries, "dtype") or hasattr(queries, "type")):
        with duckdb.connect() as scratch:
            return pd.DataFrame(scratch.from_arrow(queries.__arrow_c_stream__()).df())
    return pd.DataFrame({"user_id": pd.Series(as_list(queries, "queries"), dtype=object)})


def _rows(queries: pd.DataFrame, defaults: Row) -> list[Row]:
    """An empty cell takes the default."""
    if "user_id" not in queries:
        raise QueryError("queries needs a user_id column. Leave a cell empty for a stranger.")
    rows = [dict(defaults) for _ in range(len(queries))]
    for name, column in queries.items():
        for row, value, is_empty in zip(rows, column.tolist(), column.isna().tolist(), strict=True):
            if not is_empty:
                row |= _READERS[str(name)].cells(str(name), value)
    return [without_defaults(row) for row in rows]
