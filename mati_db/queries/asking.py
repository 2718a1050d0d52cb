"""Single questions: one list, one explanation, one audience."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb
import pandas as pd

from mati_db.errors import QueryError
from mati_db.queries.request import DEFAULT_MODEL, SHORTLIST_LENGTH, Request, one_id
from mati_db.store import Connection, frame, state
from mati_db.store.reader import Reader

STORED_MODELS = ("mati_plus", "usg", "ubcf", "popular")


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


def recommend(reader: Reader, user: object, request: Request) -> pd.DataFrame:
    """Planning takes much of a query's time, so the commonest requests get plans of their own, ordered by hand."""
    who, arguments = one_id(user, "user"), request.for_sql()
    given = {name for name, value in arguments.items() if value is not None}
    n, model = arguments["n"], arguments["model"]
    with refusals(con := reader.cursor(for_lookups=True)):
        if "near_lat" in given and model in STORED_MODELS and n in range(1, 1000):
            return frame(con, "queries/ask_one_nearby", who=who, **arguments)
        if given == {"n", "model"} and model == DEFAULT_MODEL and n in range(1, SHORTLIST_LENGTH + 1):
            rows = frame(con, "queries/ask_one_plain", who=who, n=n)
            if len(rows) == n:
                return rows
        return frame(reader.cursor(), "queries/ask_one", who=who, **arguments)


def explain(con: Connection, user: object, place: object, request: Request) -> pd.DataFrame:
    arguments = {name: request.for_sql()[name] for name in ("model", "visit_time")}
    with refusals(con):
        return frame(con, "queries/ask_explain", who=one_id(user, "user"), place=one_id(place, "poi"), **arguments)


def audience(con: Connection, place: object, request: Request) -> pd.DataFrame:
    arguments = {name: request.for_sql()[name] for name in ("n", "model", "visit_time")}
    with refusals(con):
        return frame(con, "queries/ask_audience", place=one_id(place, "poi"), **arguments)
