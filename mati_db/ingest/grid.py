"""The one shape that every source takes before its columns mean anything."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import duckdb
import pandas as pd
from duckdb import ColumnExpression, ConstantExpression, Expression, FunctionExpression, SQLExpression

from mati_db.cells import as_text
from mati_db.ingest import limits
from mati_db.store import Connection

SAMPLE_ROWS = 250
# Fields travel joined by ASCII's unit separator, since DuckDB takes one string far faster than a Python list.
SEPARATOR = "\x1f"
_CHUNK_ROWS = 50_000
# By DuckDB's type: how a cell becomes one that the conversions know.
_PLAIN = dict.fromkeys(("struct", "map", "list", "array"), "to_json({})::varchar")
_PLAIN |= {"blob": "load_bytes({})", "geometry": "{}::varchar", "timestamptz_ns": "{}::timestamptz"}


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

    `name` is what messages call the source, and `source` what its rows are traced to. `nested` columns hold JSON.
    """

    name: str
    header: list[str] | None
    rows: duckdb.DuckDBPyRelation
    nested: list[int] = field(default_factory=list)
    width: int = 0
    sample: list[tuple[str, ...]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    unterminated_line: int | None = None
    counts_days_from_1904: bool = False
    utc_columns: list[str] = field(default_factory=list)
    source: str = ""

    def label(self, position: int) -> str:
        return (self.header[position] if self.header else "") or f"column {position + 1}"

    def values(self, position: int) -> list[str]:
        return [cell for cell in self.sample[position] if cell]

    def set_columns(self, columns: list[Expression]) -> "Grid":
        limits.check_columns(self.name, len(columns))
        named = [column.alias(f"c{i}") for i, column in enumerate(columns)]
        self.rows = self.rows.select("line", "flaw", "content", *named)
        self.width = len(columns)
        first = self.rows.filter("flaw is null").limit(SAMPLE_ROWS).select(r"columns('^c\d+$')::varchar").fetchall()
        self.sample = [tuple((row[i] or "").strip() for row in first) for i in range(self.width)]
        return self

    def columns(self) -> list[Expression]:
        return [ColumnExpression(f"c{i}") for i in range(self.width)]

    def add_columns(self, added: dict[str, Expression]) -> None:
        if self.header and (added := {name: column for name, column in added.items() if name not in self.header}):
            self.header += added
            self.set_columns([*self.columns(), *added.values()])


def row_of(line: int, values: Iterable[object]) -> Row:
    return Row(line, SEPARATOR.join(as_text(value).replace(SEPARATOR, " ") for value in values))


def store_cells(con: Connection, rows: Iterable[Row]) -> None:
    con.execute("create or replace temp table load_cells (line bigint, content varchar, flaw varchar)")
    remaining = iter(rows)
    while chunk := list(islice(remaining, _CHUNK_ROWS)):
        con.from_df(pd.DataFrame(chunk, columns=Row._fields, dtype=object)).insert_into("load_cells")


def from_cells(con: Connection, name: str, header: list[str] | None, width: int) -> Grid:
    columns = [SQLExpression(f"string_split(content, chr(31))[{i + 1}]") for i in range(width)]
    return Grid(name, header, con.table("load_cells")).set_columns(columns)


def from_relation(name: str, header: list[str], typed: duckdb.DuckDBPyRelation) -> Grid:
    """`typed` has the header's columns, and then the number of each row."""
    kinds = [str(kind).lower() if str(kind) == "TIMESTAMPTZ_NS" else kind.id for kind in typed.types]
    typed = typed.select(", ".join(f"#{i + 1} as raw{i}" for i in range(len(kinds))))
    *cells, line = (SQLExpression(_PLAIN.get(kind, "{}").format(f"raw{i}")) for i, kind in enumerate(kinds))
    texts = [duckdb.CoalesceOperator(cell.cast("varchar"), ConstantExpression("")) for cell in cells]
    content = FunctionExpression("concat_ws", ConstantExpression(SEPARATOR), *texts).alias("content")
    named = [cell.alias(f"c{i}") for i, cell in enumerate(cells)]
    rows = typed.select(line.alias("line"), SQLExpression("null::varchar").alias("flaw"), content, *named)
    nested = [i for i, kind in enumerate(kinds) if "json" in _PLAIN.get(kind, "")]
    return Grid(name, header, rows, nested).set_columns([ColumnExpression(f"c{i}") for i in range(len(cells))])
