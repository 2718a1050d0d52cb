"""Reads a query's rows from a SQL server, which it never writes."""

from datetime import UTC, datetime
from functools import partial
from typing import Any

from mati_db.errors import InputError
from mati_db.ingest.grid import Grid, from_cells, row_of, store_cells
from mati_db.store import Connection, remote

_FETCHED_ROWS = 10_000
_MYSQL, _MYSQL_TIMESTAMP = ("mysql", "mariadb"), 7
# MySQL shows a TIMESTAMP as a bare time in the session's zone.
_SETUP = {kind: ["set time_zone = '+00:00'", "set session transaction read only"] for kind in _MYSQL}
_SETUP["postgresql"] = ["set transaction read only"]


def read(con: Connection, url: str, query: str | None) -> Grid:
    name = remote.redact(url)
    if not query:
        raise InputError(f"{name} is a URL, so it needs a query, such as --query 'select * from checkins'.")
    with remote.connected(url, InputError, read_only=True) as server:
        kind = server.dialect.name
        for statement in _SETUP.get(kind, ()):
            server.exec_driver_sql(statement)
        if server.dialect.driver == "psycopg":
            _allow_infinity(server.connection.driver_connection)
        streaming = server.execution_options(stream_results=True, max_row_buffer=_FETCHED_ROWS, no_parameters=True)
        result = streaming.exec_driver_sql(query)
        header = list(result.keys())
        is_utc = [kind in _MYSQL and column[1] == _MYSQL_TIMESTAMP for column in result.cursor.description]
        rows = enumerate(result.yield_per(_FETCHED_ROWS), 1)
        store_cells(con, (row_of(line, map(partial(instant, kind), values, is_utc)) for line, values in rows))
    return from_cells(con, name, header, len(header))


def instant(dialect: str, value: object, is_utc: bool) -> object:
    """SQL Server stores an offset. Others show an instant in their own zone, which is not the offset at the place."""
    if not isinstance(value, datetime) or dialect == "mssql":
        return value
    return value.replace(tzinfo=UTC) if is_utc else value.astimezone(UTC) if value.tzinfo else value


def _allow_infinity(connection: Any) -> None:
    """A time that Python cannot hold comes as text, to cost only its row."""
    import psycopg

    class Lenient(psycopg.adapt.Loader):
        def __init__(self, oid: int, context: Any = None) -> None:
            self.strict = psycopg.adapters.get_loader(oid, psycopg.pq.Format.TEXT)(oid, context)  # type: ignore[misc]

        def load(self, data: Any) -> Any:
            try:
                return self.strict.load(data)
            except psycopg.DataError:
                return bytes(data)

    for kind in ("date", "timestamp", "timestamptz"):
        connection.adapters.register_loader(kind, Lenient)
