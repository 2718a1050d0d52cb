"""Many queries at once, as sets."""

import json
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import duckdb
import pandas as pd

from mati_db.cells import as_id
from mati_db.errors import PRIVACY_ADVICE, QueryError, ShortListWarning
from mati_db.queries.asking import refusals
from mati_db.queries.request import DEFAULT_MODEL, SHORTLIST_LENGTH, Request, as_list, as_number, as_point
from mati_db.store import Connection, frame, scalar

Queries: TypeAlias = pd.DataFrame | Iterable[object] | None

LISTS = ("categories", "exclude_pois", "only_pois")
NUMBERS = ("n", "near_lat", "near_lon", "radius_km", "slab_id")
CONTEXT = ["visit_time", "near_lat", "near_lon", "radius_km", *LISTS, "slab_id"]


def recommend_batch(con: Connection, queries: Queries, defaults: Request) -> pd.DataFrame:
    """Plain queries are read from the shortlists. The others, and any left short, go through the full plan."""
    with refusals(con):
        rows = _query_rows(frame(con, "queries/all_users") if queries is None else queries, defaults)
        is_plain = (
            rows[CONTEXT].isna().all(axis=1) & (rows.model == DEFAULT_MODEL) & rows.n.between(1, SHORTLIST_LENGTH)
        )
        quick = frame(con, "queries/ask_many_plain", query_rows=rows.loc[is_plain, ["query_id", "user_id", "n"]])
        is_done = quick.query_id.value_counts().reindex(rows.query_id).to_numpy() == rows.n
        if is_done.all():
            return quick
        rest = frame(con, "queries/ask_many", query_rows=rows[~is_done])
        is_short = rest.query_id.value_counts().reindex(rows.query_id, fill_value=0).to_numpy() < rows.n
        _warn_if_withheld(con, rows[is_short & ~is_done])
    if not is_done.any():
        return rest
    both = pd.concat([quick[quick.query_id.isin(rows.query_id[is_done])], rest])
    return both.astype(quick.dtypes.to_dict()).sort_values("query_id", kind="stable", ignore_index=True)


def warn_if_short(con: Connection, listed: pd.DataFrame, user: object, request: Request) -> None:
    if len(listed) < float(request.n):
        _warn_if_withheld(con, _query_rows([user], request))


def _warn_if_withheld(con: Connection, short: pd.DataFrame) -> None:
    if len(short) and (count := scalar(con, "queries/count_withheld", query_rows=short.head(20))):
        text = f"A list is short, since {count:,} places that would qualify are private. {PRIVACY_ADVICE}"
        warnings.warn(text, ShortListWarning, stacklevel=5)


def _query_rows(queries: pd.DataFrame | Iterable[object], defaults: Request) -> pd.DataFrame:
    """One row per query, in the columns of sql/queries/ask_many.sql. An empty cell takes the default."""
    if isinstance(queries, Mapping):
        queries = pd.DataFrame(queries)
    elif (
        hasattr(queries, "columns") and hasattr(queries, "__arrow_c_stream__") and not isinstance(queries, pd.DataFrame)
    ):
        with duckdb.connect() as scratch:
            queries = scratch.from_arrow(queries.__arrow_c_stream__()).df()
    elif not isinstance(queries, pd.DataFrame):
        queries = pd.DataFrame({"user_id": pd.Series(as_list(queries), dtype=object)})
    known = ["user_id", *Request._fields, "near_lat", "near_lon", "slab_id"]
    if stray := [str(name) for name in queries.columns if name not in known]:
        raise QueryError(f"queries has unknown columns: {', '.join(stray)}. It may have {', '.join(known)}.")
    if "user_id" not in queries:
        raise QueryError("queries needs a user_id column. Leave a cell empty for a stranger.")
    given = queries.reset_index(drop=True)
    if "near" in given:
        given["near_lat"] = _converted(given.near, lambda near: as_point(near)[0])
        given["near_lon"] = _converted(given.near, lambda near: as_point(near)[1])

    rows = pd.DataFrame({"query_id": given.index})
    for name, default in {"user_id": None, **defaults.for_sql(), "slab_id": None}.items():
        convert = _converter(name)
        fallback = None if default is None else convert(default)
        column = _converted(given[name], convert, fallback) if name in given else [fallback] * len(given)
        rows[name] = pd.Series(column, dtype=float if name in NUMBERS else "string")
    return rows


def _converter(name: str) -> Callable[[Any], Any]:
    if name in NUMBERS:
        return lambda value: as_number(value, name)
    return (lambda values: json.dumps(as_list(values))) if name in LISTS else as_id


def _converted(column: "pd.Series[Any]", convert: Callable[[Any], Any], default: Any = None) -> list[Any]:
    return [default if empty else convert(value) for value, empty in zip(column.tolist(), column.isna(), strict=True)]
