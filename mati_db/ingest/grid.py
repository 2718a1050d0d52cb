"""The one shape that every source takes before its columns mean anything."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import duckdb
import pandas as pd
from duckdb import ColumnExpression, ConstantExpression, FunctionExpression

from mati_db.cells import as_text
from mati_db.ingest import limits
from mati_db.store import Connection

SAMPLE_ROWS = 250
# Fields travel joined by ASCII's unit separator, since DuckDB takes one string far faster than a Python list.
SEPARATOR = "\x1f"
_CHUNK_ROWS = 50_000


class Row(NamedTuple):
    line: int
    content: str
    flaw: str | None = None

    @property
    def cells(self) -> list[str]:
        return [cell.strip() for cell in self.content.split(SEPARATOR)]


@dataclass
class Grid:
    """`rows` has line, flaw, content and c0, c1, ...; `sample` has the first cells of each column, as text.

    `name` is what messages call the source, and `source` what its rows are traced to.
    """

    name: str
    header: list[str] | None
    rows: duckdb.DuckDBPyRelation
    sample: list[tuple[str, ...]]
    notices: list[str] = field(default_factory=list)
    unterminated_line: int | None = None
    source: str = ""

    @property
    def width(self) -> int:
        return len(self.sample)

    def label(self, position: int) -> str:
        return (self.header[position] if self.header else "") or f"column {position + 1}"

    def values(self, position: int) -> list[str]:
        return [cell for cell in self.sample[position] if cell]


def row_of(line: int, values: Iterable[object]) -> Row:
    return Row(line, SEPARATOR.join(as_text(value).replace(SEPARATOR, " ") for value in values))


def from_rows(con: Connection, name: str, header: list[str] | None, width: int, rows: Iterable[Row]) -> Grid:
    limits.check_columns(name, width)
    con.execute("create or replace temp table load_cells (line bigint, content varchar, flaw varchar)")
    remaining = iter(rows)
    while chunk := list(islice(remaining, _CHUNK_ROWS)):
        con.from_df(pd.DataFrame(chunk, columns=Row._fields, dtype=object)).insert_into("load_cells")
    cells = FunctionExpression("string_split", ColumnExpression("content"), ConstantExpression(SEPARATOR))
    columns = [
        FunctionExpression("list_extract", cells, ConstantExpression(i + 1)).alias(f"c{i}") for i in range(width)
    ]
    return _sampled(name, header, con.table("load_cells").select(duckdb.StarExpression(), *columns), width)


def from_relation(name: str, header: list[str], typed: duckdb.DuckDBPyRelation) -> Grid:
    """`typed` has the columns c0, c1, ... and then line."""
    columns = [ColumnExpression(f"c{i}") for i in range(len(header))]
    texts = [duckdb.CoalesceOperator(column.cast("varchar"), ConstantExpression("")) for column in columns]
    content = FunctionExpression("concat_ws", ConstantExpression(SEPARATOR), *texts).alias("content")
    flaw = ConstantExpression(None).cast("varchar").alias("flaw")
    return _sampled(name, header, typed.select(duckdb.StarExpression(), content, flaw), len(header))


def _sampled(name: str, header: list[str] | None, rows: duckdb.DuckDBPyRelation, width: int) -> Grid:
    texts = [ColumnExpression(f"c{i}").cast("varchar") for i in range(width)]
    first = rows.filter(ColumnExpression("flaw").isnull()).limit(SAMPLE_ROWS).select(*texts).fetchall()
    return Grid(name, header, rows, [tuple((row[i] or "").strip() for row in first) for i in range(width)])
