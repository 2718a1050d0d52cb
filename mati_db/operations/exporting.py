"""Writes everyone's lists to a file or a table. Readers of the target see the old rows or the new, never a part."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
import pandas as pd

from mati_db import queries
from mati_db.cells import spreadsheet_safe
from mati_db.errors import MatiError, StorageError
from mati_db.store import Connection, frame, remote, state
from mati_db.store.atomic import replace_file

_INSERTED_ROWS = 10_000


def export(
    con: Connection, target: str | os.PathLike[str], table: str, request: queries.Request, per_slab: bool
) -> int:
    """Returns the number of rows written."""
    state.require_model(con)
    parts = _lists(con, request, per_slab)
    if ":/" in (name := os.fspath(target)):
        return _to_server(parts, name, table)
    writers = {".parquet": _to_parquet, ".csv": _to_csv}
    path = Path(target).resolve()
    if (write := writers.get(Path(target).suffix.lower())) is None:
        raise MatiError(f"Cannot export to {target}. Name a .parquet or .csv file, or a SQLAlchemy URL.")
    try:
        with tempfile.TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as folder:
            count = write(parts, Path(folder) / "draft")
            replace_file(Path(folder) / "draft", path)
    except (OSError, duckdb.IOException) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(f"Could not write {target}, which is unchanged: {cause}.") from error
    return count


def _lists(con: Connection, request: queries.Request, per_slab: bool) -> Iterator[pd.DataFrame]:
    users = frame(con, "queries/all_users")
    if not per_slab:
        yield queries.recommend_batch(con, users, request).drop(columns="query_id")
        return
    for slab_id, label in con.execute("from slabs order by slab_id").fetchall():
        rows = queries.recommend_batch(con, users.assign(slab_id=slab_id), request)
        yield rows.drop(columns="query_id").assign(slab_id=slab_id, slab=label)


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
            typed = scratch.from_df(rows.astype(dict.fromkeys(_text_columns(rows), "string")))
            (typed.insert_into if number else typed.create)("lists")
        scratch.table("lists").write_parquet(str(draft))
        return len(scratch.table("lists"))


def _to_server(parts: Iterator[pd.DataFrame], url: str, name: str) -> int:
    """One transaction. A table that has the right columns is emptied, not dropped, so its grants and views stay."""
    import sqlalchemy as sa

    schema, _, bare_name = name.rpartition(".")
    count = 0
    with remote.connected(url) as server, server.begin():
        for number, rows in enumerate(parts):
            if number == 0:
                kinds = {column: sa.Double if rows[column].dtype.kind == "f" else sa.Integer for column in rows}
                kinds |= dict.fromkeys(_text_columns(rows), sa.Text)
                columns = [sa.Column(str(column), kind) for column, kind in kinds.items()]
                table = sa.Table(bare_name, sa.MetaData(), *columns, schema=schema or None)
                if sa.inspect(server).has_table(bare_name, table.schema):
                    server.execute(table.delete())
                    present = {column["name"] for column in sa.inspect(server).get_columns(bare_name, table.schema)}
                    if not present >= kinds.keys():
                        table.drop(server)
                table.create(server, checkfirst=True)
            for start in range(0, len(rows), _INSERTED_ROWS):
                chunk = rows[start : start + _INSERTED_ROWS].astype(object)
                server.execute(table.insert(), chunk.where(chunk.notna(), None).to_dict("records"))
            count += len(rows)
    return count


def _text_columns(rows: pd.DataFrame) -> list[str]:
    return [column for column in rows.columns if rows[column].dtype.kind not in "fiu"]
