"""Replaces a table at a SQLAlchemy URL, in one transaction."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import pandas as pd

from mati_db.cells import text_columns
from mati_db.errors import StorageError
from mati_db.store import remote

if TYPE_CHECKING:
    import sqlalchemy as sa

_INSERTED_ROWS = 10_000
_LIST_COLUMNS = {"user_id", "rank", "poi_id"}


def replace_table(url: str, name: str, parts: Iterator[pd.DataFrame]) -> int:
    """Returns the number of rows written."""
    count = 0
    with remote.connected(url) as server, server.begin():
        if server.dialect.name == "sqlite":
            # Python's driver would create and drop tables outside the transaction.
            server.exec_driver_sql("begin immediate")
        for number, rows in enumerate(parts):
            if number == 0:
                table = _table_for(rows, name)
                _make_room(server, table)
            for start in range(0, len(rows), _INSERTED_ROWS):
                chunk = rows[start : start + _INSERTED_ROWS].astype(object)
                records: Any = chunk.where(chunk.notna(), None).to_dict("records")
                server.execute(table.insert(), records)
            count += len(rows)
    return count


def _table_for(rows: pd.DataFrame, name: str) -> "sa.Table":
    import sqlalchemy as sa

    schema, _, bare_name = name.rpartition(".")
    kinds: dict[Any, Any] = {column: sa.Double if rows[column].dtype.kind == "f" else sa.Integer for column in rows}
    kinds |= dict.fromkeys(text_columns(rows), sa.Text)
    columns = [sa.Column(str(column), kind) for column, kind in kinds.items()]
    return sa.Table(bare_name, sa.MetaData(), *columns, schema=schema or None)


def _make_room(server: "sa.Connection", table: "sa.Table") -> None:
    """A table that has the right columns is emptied, not dropped, so its grants, indexes and views stay."""
    import sqlalchemy as sa

    catalogue = sa.inspect(server)
    if catalogue.has_table("mati_format"):
        raise StorageError("The target is a mati_db database, which only its own writer may change. Name another.")
    if catalogue.has_table(table.name, table.schema):
        present = {column["name"] for column in catalogue.get_columns(table.name, table.schema)}
        if not present >= _LIST_COLUMNS and server.scalar(sa.select(sa.literal(1)).select_from(table).limit(1)):
            raise StorageError(
                f"The table {table.fullname} holds something other than lists. Name another with --table, or drop it."
            )
        server.execute(table.delete())
        if not present >= set(table.columns.keys()):
            table.drop(server)
    table.create(server, checkfirst=True)
