"""Single questions: one list, one explanation, one audience."""

import pandas as pd

from mati_db.queries.lists import lists, refusals
from mati_db.request import Request, Row, is_plain, one_id
from mati_db.store import Connection
from mati_db.store.reader import Reader


def recommend(reader: Reader, request: Request) -> pd.DataFrame:
    row = request.row()
    return lists(reader.cursor(for_lookups=is_plain(row)), [row]).drop(columns="query_id")


def explain(con: Connection, place: object, request: Request) -> pd.DataFrame:
    row = request.row()
    return _call(con, "explain_score", {"who": row.pop("user_id"), "place": one_id(place, "poi"), **row})


def audience(con: Connection, place: object, request: Request) -> pd.DataFrame:
    row = request.row()
    del row["user_id"]
    return _call(con, "audience", {"place": one_id(place, "poi"), **row})


def _call(con: Connection, macro: str, arguments: Row) -> pd.DataFrame:
    with refusals(con):
        return con.execute(f"from {macro}({', '.join(f'{name} := ${name}' for name in arguments)})", arguments).df()
