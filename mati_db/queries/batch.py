"""Turns a table of queries into requests."""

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


def all_users(con: Connection) -> pd.DataFrame:
    return con.execute("select distinct user_id from checkins order by user_id").df()


def recommend_batch(con: Connection, queries: Queries, defaults: Request) -> pd.DataFrame:
    return lists(con, _rows(all_users(con) if queries is None else _as_frame(queries), defaults.row()))


def _as_frame(queries: pd.DataFrame | Iterable[object]) -> pd.DataFrame:
    if isinstance(queries, pd.DataFrame | Mapping):
        return pd.DataFrame(queries)
    if hasattr(queries, "columns") and hasattr(queries, "__arrow_c_stream__"):
        with duckdb.connect() as scratch:
            return pd.DataFrame(scratch.from_arrow(queries.__arrow_c_stream__()).df())
    return pd.DataFrame({"user_id": pd.Series(as_list(queries, "queries"), dtype=object)})


def _rows(queries: pd.DataFrame, defaults: Row) -> list[Row]:
    """An empty cell takes the default."""
    if stray := [str(name) for name in queries.columns if name not in _READERS]:
        raise QueryError(f"queries has unknown columns: {', '.join(stray)}. It may have {', '.join(_READERS)}.")
    if "user_id" not in queries:
        raise QueryError("queries needs a user_id column. Leave a cell empty for a stranger.")
    rows = [dict(defaults) for _ in range(len(queries))]
    for name, column in queries.items():
        for row, value, is_empty in zip(rows, column.tolist(), column.isna().tolist(), strict=True):
            if not is_empty:
                row |= _READERS[str(name)].cells(str(name), value)
    return [without_defaults(row) for row in rows]
