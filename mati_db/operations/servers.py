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
_ID_LENGTH = 255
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
                table = _make_room(server, _table_for(rows, name))
            for start in range(0, len(rows), _INSERTED_ROWS):
                chunk = rows[start : start + _INSERTED_ROWS].astype(object)
                records: Any = chunk.where(chunk.notna(), None).to_dict("records")
                server.execute(table.insert(), records)
            count += len(rows)
    return count


def _table_for(rows: pd.DataFrame, name: str) -> "sa.Table":
    import sqlalchemy as sa
    from sqlalchemy.dialects import mysql

    schema, _, bare_name = name.rpartition(".")
    # MySQL and SQL Server index only bounded text, and by default take ids that differ in case for one.
    ids = sa.Text().with_variant(mysql.VARCHAR(_ID_LENGTH, collation="utf8mb4_bin"), "mysql", "mariadb")
    ids = ids.with_variant(sa.Unicode(_ID_LENGTH, collation="Latin1_General_100_BIN2"), "mssql")
    names = (
        sa.Text().with_variant(mysql.TEXT(charset="utf8mb4"), "mysql", "mariadb").with_variant(sa.Unicode(), "mssql")
    )
    kinds: dict[Any, Any] = {column: sa.Double if rows[column].dtype.kind == "f" else sa.Integer for column in rows}
    kinds |= {column: ids if column.endswith("_id") else names for column in text_columns(rows)}
    columns = [sa.Column(str(column), kind) for column, kind in kinds.items()]
    return sa.Table(bare_name, sa.MetaData(), *columns, schema=schema or None)


def _make_room(server: "sa.Connection", table: "sa.Table") -> "sa.Table":
    """A table with the right columns, in any case, is emptied, not dropped, so its grants, indexes and views stay."""
    import sqlalchemy as sa

    catalogue = sa.inspect(server)
    if catalogue.has_table("mati_format"):
        raise StorageError("The target is a mati_db database, which only its own writer may change. Name another.")
    if catalogue.has_table(table.name, table.schema):
        present = {column["name"].lower(): column["name"] for column in catalogue.get_columns(table.name, table.schema)}
        if not present.keys() >= _LIST_COLUMNS and server.scalar(sa.select(sa.literal(1)).select_from(table).limit(1)):
            raise StorageError(
                f"The table {table.fullname} holds something other than lists. Name another with --table, or drop it."
            )
        server.execute(table.delete())
        if present.keys() >= set(table.columns.keys()):
            spelled = (sa.Column(present[column.key], column.type, key=column.key) for column in table.columns)
            return sa.Table(table.name, sa.MetaData(), *spelled, schema=table.schema)
        table.drop(server)
    table.create(server)
    return table
