"""Erases a person."""

from collections import Counter

import duckdb

from mati_db import ingest, model
from mati_db.cells import as_id
from mati_db.errors import InputError, StorageError
from mati_db.store import Connection, Store, recorded_run, run, scalar, state
from mati_db.store.statements import quoted_name


def forget(store: Store, user: object) -> dict[str, int]:
    """Delete the person's rows, rescore those who drew on them, and rewrite the file. Returns rows by table."""
    if (user_id := as_id(user)) is None:
        raise InputError("Name the user to forget.")
    with store.writing(compact=True) as con, recorded_run(con, "forget") as record:
        erased = Counter(ingest.remember_forgotten(con, user_id))
        user_key = scalar(con, "operations/user_key", user_id=user_id) if state.has_model(con) else None
        if user_key is not None:
            model.stage(con, "operations/influenced_users", into="changed_users", user_key=user_key)
        erased.update(_erase(con, user_id, user_key))
        if user_key is not None:
            model.limit_resources(con, state.last_settings(con))
            model.rescore(con, model.LocalRunner(store.workspace))
        record.details = dict(+erased)
    return record.details


def _erase(con: Connection, user_id: str, user_key: int | None) -> Counter[str]:
    erased: Counter[str] = Counter()
    for schema, table, column in run(con, "operations/id_columns").fetchall():
        name = table if schema == "main" else f"{schema}.{table}"
        delete = f"delete from {quoted_name(schema, table)} where {quoted_name(column)}::varchar = ?::varchar"
        try:
            erased[name] += con.execute(delete, [user_key if column.endswith("_key") else user_id]).fetchall()[0][0]
        except duckdb.ConstraintException:
            raise StorageError(
                f"A foreign key refers to the person's row in {name}, so nothing was erased. "
                "Delete the rows that refer to it, then try again."
            ) from None
    return erased
