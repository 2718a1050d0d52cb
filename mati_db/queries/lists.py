"""Answers requests, one or many, with lists."""

import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb
import pandas as pd

from mati_db.errors import PRIVACY_ADVICE, QueryError, ShortListWarning
from mati_db.request import Request, Row, is_plain
from mati_db.store import Connection, frame, scalar, state


@contextmanager
def refusals(con: Connection) -> Iterator[None]:
    """Turns the errors that the macros raise into QueryError."""
    try:
        yield
    except duckdb.InvalidInputException as error:
        raise QueryError(str(error).removeprefix("Invalid Input Error: ")) from None
    except duckdb.OutOfMemoryException as error:
        advice = "Ask for less at once, or raise memory_limit in connect()."
        raise QueryError(f"Out of memory. {advice} {str(error).splitlines()[0]}") from None
    except (duckdb.CatalogException, duckdb.BinderException):
        state.require_model(con)
        raise


def lists(con: Connection, rows: Sequence[Row]) -> pd.DataFrame:
    """The list of each request, whose position is its query_id. Shortlists answer the plain ones that they can fill."""
    pending = {number: {"n": Request.n, **row, "query_id": number} for number, row in enumerate(rows)}
    parts = []
    with refusals(con):
        if plain := [row for row in pending.values() if is_plain(row)]:
            quick = frame(con, "serve/python/plain_lists", queries=json.dumps(plain))
            short = _unfilled(quick, plain)
            pending = {number: row for number, row in pending.items() if not is_plain(row) or number in short}
            parts.append(quick[~quick.query_id.isin(short)] if short else quick)
        if pending or not parts:
            parts.append(frame(con, "serve/python/lists", queries=json.dumps(list(pending.values()))))
            _warn_if_withheld(con, list(_unfilled(parts[-1], list(pending.values())).values()))
    if len(filled := [part for part in parts if len(part)] or parts[-1:]) == 1:
        return filled[0].reset_index(drop=True)
    return (
        pd.concat(filled).astype(filled[0].dtypes.to_dict()).sort_values("query_id", kind="stable", ignore_index=True)
    )


def _unfilled(listed: pd.DataFrame, rows: list[Row]) -> dict[int, Row]:
    lengths = dict(zip(listed.query_id.tolist(), listed["rank"].tolist(), strict=True))
    return {row["query_id"]: row for row in rows if lengths.get(row["query_id"]) != row["n"]}


def _warn_if_withheld(con: Connection, short: list[Row]) -> None:
    if short and (count := scalar(con, "serve/python/count_withheld", queries=json.dumps(short[:20]))):
        text = f"A list is short, since {count:,} places that would qualify are private. {PRIVACY_ADVICE}"
        warnings.warn(text, ShortListWarning, stacklevel=5)
