"""Writes everyone's lists to a file or a table. Readers of the target see the old rows or the new, never a part."""

import os
from collections.abc import Iterator
from pathlib import Path

import duckdb
import pandas as pd

from mati_db import queries
from mati_db.cells import spreadsheet_safe, text_columns
from mati_db.errors import MatiError, StorageError
from mati_db.operations.servers import replace_table
from mati_db.request import Request
from mati_db.store import Connection, connections, folders, remote, state
from mati_db.store.atomic import refuse_to_overwrite, replace_file

ROWS_AT_ONCE = 1_000_000
NOT_EXPORTED = ["query_id", "distance_km"]


def export(con: Connection, target: str | os.PathLike[str], table: str, request: Request, per_slab: bool) -> int:
    """Returns the number of rows written."""
    state.require_model(con)
    database, parts = connections.path_of(con), _lists(con, request, per_slab)
    if remote.is_url(name := os.fspath(target)):
        refuse_to_overwrite(database, Path(remote.make_engine(name).url.database or "").expanduser())
        return replace_table(name, table, parts)
    path = Path(target).expanduser().resolve()
    refuse_to_overwrite(database, path)
    if (write := {".parquet": _to_parquet, ".csv": _to_csv}.get(Path(target).suffix.lower())) is None:
        raise MatiError(f"Cannot export to {remote.redact(name)}. Name a .parquet or .csv file, or a SQLAlchemy URL.")
    try:
        with folders.scratch(path.parent, f".{path.name}.mati-") as folder:
            count = write(parts, folder / "draft")
            replace_file(folder / "draft", path)
    except (OSError, duckdb.IOException) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(f"Could not write {target}, which is unchanged: {cause}. Check its folder.") from error
    return count


def _lists(con: Connection, request: Request, per_slab: bool) -> Iterator[pd.DataFrame]:
    """At least one part, so that even an empty export has its columns."""
    everyone = queries.all_users(con)
    slabs = con.execute("select slab_id, label from slabs order by slab_id").fetchall()
    at_once = max(ROWS_AT_ONCE // max(int(request.row().get("n", Request.n)), 1), 1)
    for start in range(0, len(everyone) or 1, at_once):
        users = everyone[start : start + at_once]
        if not per_slab:
            yield queries.recommend_batch(con, users, request).drop(columns=NOT_EXPORTED)
            continue
        for slab_id, label in slabs:
            rows = queries.recommend_batch(con, users.assign(slab_id=slab_id), request)
            yield rows.drop(columns=NOT_EXPORTED).assign(slab_id=slab_id, slab=label)


def _to_csv(parts: Iterator[pd.DataFrame], draft: Path) -> int:
    count = 0
    with draft.open("w", encoding="utf-8", newline="") as file:
        for number, rows in enumerate(parts):
            spreadsheet_safe(rows).to_csv(file, index=False, header=number == 0)
            count += len(rows)
    return count


def _to_parquet(parts: Iterator[pd.DataFrame], draft: Path) -> int:
    with duckdb.connect(config={"temp_directory": f"{draft}.spill"}) as scratch:
        for number, rows in enumerate(parts):
            typed = scratch.from_df(rows.astype(dict.fromkeys(text_columns(rows), "string")))
            (typed.insert_into if number else typed.create)("lists")
        scratch.table("lists").write_parquet(str(draft))
        return len(scratch.table("lists"))
