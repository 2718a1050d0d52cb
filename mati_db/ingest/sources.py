"""Opens whatever a caller names as a source."""

import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from mati_db.cells import as_text
from mati_db.errors import InputError
from mati_db.ingest import files, limits
from mati_db.ingest.fields import Table
from mati_db.ingest.grid import Grid, from_relation, from_rows, row_of
from mati_db.ingest.options import LoadOptions
from mati_db.store import Connection, remote

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame

_FETCHED_ROWS = 10_000


def open_source(con: Connection, table: Table, source: Source, options: LoadOptions, workspace: Path) -> Grid:
    if isinstance(source, pd.DataFrame):
        return _from_frame(con, source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Cannot load a {type(source).__name__}. Pass a path, a pandas DataFrame or a SQLAlchemy URL.")
    # A URL that went through pathlib has lost a slash, and must still not be echoed with its password.
    if re.match(r"[a-z][\w+]+:/", os.fspath(source), re.IGNORECASE):
        return _from_server(con, os.fspath(source), options.query)
    return files.open_file(con, table, os.fspath(source), options, workspace)


def _from_frame(con: Connection, frame: pd.DataFrame) -> Grid:
    limits.check_columns("DataFrame", frame.shape[1])
    if levels := [level for level in frame.index.names if level is not None and level not in frame.columns]:
        frame = frame.reset_index(levels)
    if frame.columns.empty:
        raise InputError("The DataFrame has no columns.")
    columns = {f"c{i}": _scannable(frame.iloc[:, i]).reset_index(drop=True) for i in range(frame.shape[1])}
    numbered = pd.DataFrame({**columns, "line": pd.RangeIndex(1, len(frame) + 1)}, copy=False)
    grid = from_relation("DataFrame", [str(name) for name in frame.columns], con.from_df(numbered))
    if frame.columns.equals(pd.RangeIndex(frame.shape[1])):
        grid.header = None
    return grid


def _scannable(column: "pd.Series[str]") -> "pd.Series[str]":
    """DuckDB would guess the type of a column of Python objects from a few of them."""
    is_exotic = isinstance(column.dtype, pd.CategoricalDtype | pd.PeriodDtype | pd.IntervalDtype | pd.SparseDtype)
    if is_exotic or column.dtype.kind == "c" or column.dtype.name == "float16":
        column = column.astype(object)
    if column.dtype == object and pd.api.types.infer_dtype(column) != "string":
        return pd.Series([as_text(value) for value in column], dtype=object)
    return column


def _from_server(con: Connection, url: str, query: str | None) -> Grid:
    name = remote.redact(url)
    if not query:
        raise InputError(f"{name} is a URL, so it needs a query, such as --query 'select * from checkins'.")
    with remote.connected(url, InputError) as server:
        streaming = server.execution_options(stream_results=True, max_row_buffer=_FETCHED_ROWS, no_parameters=True)
        result = streaming.exec_driver_sql(query)
        header = list(result.keys())
        rows = (row_of(line, map(_in_utc, values)) for line, values in enumerate(result.yield_per(_FETCHED_ROWS), 1))
        return from_rows(con, name, header, len(header), rows)


def _in_utc(value: object) -> object:
    """A server shows instants in its own zone, which must not pass for the offset at the place."""
    return value.astimezone(UTC) if isinstance(value, datetime) and value.tzinfo else value
