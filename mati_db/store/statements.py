"""Runs the files of sql/ by name. Values reach them only as bound parameters."""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import duckdb
import numpy as np
import pandas as pd
from numpy.typing import NDArray

Connection: TypeAlias = duckdb.DuckDBPyConnection

_PACKAGE = Path(__file__).parent.parent


def bundled(folder: str) -> Path:
    """A top-level folder of the project: inside the package in a wheel, beside it in a checkout."""
    return _PACKAGE / folder if (_PACKAGE / folder).is_dir() else _PACKAGE.parent / folder


@cache
def statement(name: str) -> str:
    """The text of sql/NAME.sql."""
    return (bundled("sql") / f"{name}.sql").read_text(encoding="utf-8")


def execute(con: Connection, sql: str, /, **values: Any) -> Connection:
    """A DataFrame is read as a table of its keyword's name; other values bind to $keyword."""
    parameters = {}
    for key, value in values.items():
        if isinstance(value, pd.DataFrame):
            con.register(key, value)
        else:
            parameters[key] = value
    if not parameters or sql.count(";") < 2:
        return con.execute(sql, parameters)
    # DuckDB alone would bind them only in the last statement.
    for each in con.extract_statements(sql):
        con.execute(each, {key: parameters[key] for key in each.named_parameters})
    return con


def run(con: Connection, name: str, /, **values: Any) -> Connection:
    """Execute sql/NAME.sql."""
    return execute(con, statement(name), **values)


def frame(con: Connection, name: str, /, **values: Any) -> pd.DataFrame:
    return run(con, name, **values).df()


def arrays(cursor: Connection) -> dict[str, NDArray[Any]]:
    """The columns of a result that has no text and no nulls."""
    return {name: np.asarray(column) for name, column in cursor.fetchnumpy().items()}


def record(con: Connection, name: str, /, **values: Any) -> dict[str, Any]:
    """The one row of a result, by column."""
    cursor = run(con, name, **values)
    return dict(zip([column[0] for column in cursor.description], cursor.fetchall()[0], strict=True))


def scalar(con: Connection, name: str, /, **values: Any) -> Any:
    return run(con, name, **values).fetchall()[0][0]


def lookup(con: Connection, query: str, /, *parameters: Any) -> Any:
    """The one value of a query too slight for a file. None if it has no row."""
    rows = con.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def quoted_text(text: object) -> str:
    """A string literal, for the few statements that take no parameter, such as ATTACH."""
    return "'" + str(text).replace("'", "''") + "'"


def quoted_name(*parts: str) -> str:
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)
