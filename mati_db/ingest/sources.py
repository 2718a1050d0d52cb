"""Opens whatever a caller names as a source."""

import os
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeAlias

import pandas as pd
from duckdb import ColumnExpression, FunctionExpression

from mati_db.cells import as_text
from mati_db.errors import InputError
from mati_db.ingest import files, limits
from mati_db.ingest.fields import Table
from mati_db.ingest.grid import Grid, from_relation, from_rows, row_of
from mati_db.ingest.options import LoadOptions
from mati_db.store import Connection, remote

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame

_FETCHED_ROWS = 10_000


def listed(source: Source | Sequence[Source]) -> list[Source]:
    return list(source) if isinstance(source, Sequence) and not isinstance(source, str) else [source]


def open_source(con: Connection, table: Table, source: Source, options: LoadOptions, workspace: Path) -> Grid:
    if isinstance(source, pd.DataFrame):
        grid = _from_frame(con, source)
    elif remote.is_url(_as_path(source)):
        grid = _from_server(con, _as_path(source), options.query)
    else:
        grid = files.open_file(con, table, _as_path(source), options, workspace)
    grid.source = _by_content(grid) if _is_nameless(source) else stored_names(con, source)[0]
    return grid


def stored_names(con: Connection, source: Source) -> list[str]:
    """What a source's rows are traced to, then its name as typed. A file need not exist any more."""
    if isinstance(source, pd.DataFrame):
        return [_by_content(_from_frame(con, source))]
    typed = files.display_name(_as_path(source))
    return [typed if remote.is_url(typed) else files.display_name(str(Path(source).expanduser().resolve())), typed]


def _as_path(source: object) -> str:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Cannot load a {type(source).__name__}. Pass a path, a pandas DataFrame or a SQLAlchemy URL.")
    return str(os.fspath(source))


def _is_nameless(source: Source) -> bool:
    if isinstance(source, pd.DataFrame):
        return True
    return not remote.is_url(_as_path(source)) and (source == "-" or not Path(source).expanduser().is_file())


def _by_content(grid: Grid) -> str:
    """A DataFrame or a pipe has no name that would tell it from the next one."""
    cells = FunctionExpression("hash", *(ColumnExpression(f"c{i}") for i in range(grid.width)))
    ((digest,),) = grid.rows.aggregate([FunctionExpression("sum", cells)]).fetchall()
    return f"{grid.name} {(digest or 0) % 2**48:012x}"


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
