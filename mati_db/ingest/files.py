"""Unpacks a file or standard input, and tells its format from its first bytes rather than its name."""

import glob
import gzip
import sys
import zlib
from io import BufferedIOBase
from pathlib import Path
from typing import IO

import duckdb

from mati_db.errors import InputError
from mati_db.ingest import delimited, headers, json_lines, limits, workbooks
from mati_db.ingest.fields import Table
from mati_db.ingest.grid import Grid, from_relation
from mati_db.ingest.options import LoadOptions
from mati_db.ingest.text import TextFile
from mati_db.store import Connection
from mati_db.store.remote import redact

_BLOCK_BYTES = 2**20


def display_name(source: str) -> str:
    return "standard input" if source == "-" else redact(source).encode(errors="replace").decode()


def open_file(con: Connection, table: Table, source: str, options: LoadOptions, workspace: Path) -> Grid:
    name = display_name(source)
    path = _unpacked(name, source, workspace)
    magic = _magic(path)
    if not magic:
        raise InputError(f"{name} is empty.")
    if magic == b"PAR1":
        return _from_parquet(con, name, path)
    limits.check_size(name, path.stat().st_size, path.stat().st_size)
    if magic == b"PK\x03\x04":
        return workbooks.read(con, table, name, path, options)
    text = TextFile(name, path, options.encoding)
    if json_lines.is_json(text):
        grid = json_lines.read(con, text)
    else:
        grid = headers.read(con, table, name, delimited.rows(text, options.delimiter), options)
    grid.unterminated_line = text.unterminated_line
    if text.encoding == "cp1252" and not options.encoding:
        grid.notices.append("read as Windows-1252. If names look wrong, load it with --encoding")
    return grid


def _magic(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4)


def _unpacked(name: str, source: str, workspace: Path) -> Path:
    """A plain file that can be read more than once."""
    try:
        path = Path(source).expanduser()
        if source == "-":
            path = _copied(name, sys.stdin.buffer, workspace / "piped")
        elif not path.is_file():
            with path.open("rb") as pipe:
                path = _copied(name, pipe, workspace / "piped")
        if _magic(path).startswith(b"\x1f\x8b"):
            with path.open("rb") as packed, gzip.open(packed) as stream:
                path = _copied(name, stream, workspace / "unpacked", packed)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{name} is truncated or damaged ({error}). Fetch it again.") from None
    except IsADirectoryError:
        raise InputError(f"{name} is a folder. Name the files in it.") from None
    except OSError as error:
        if error.filename != str(path):
            raise
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
    return path


def _copied(name: str, stream: IO[bytes] | BufferedIOBase, target: Path, packed: IO[bytes] | None = None) -> Path:
    with target.open("wb") as copy:
        while block := stream.read(_BLOCK_BYTES):
            copy.write(block)
            limits.check_size(name, copy.tell(), (packed or copy).tell())
    return target


def _from_parquet(con: Connection, name: str, path: Path) -> Grid:
    rows = con.read_parquet(glob.escape(str(path.absolute())), hive_partitioning=False, file_row_number=True)
    header = rows.columns[:-1]
    limits.check_columns(name, len(header))
    if len(rows) > limits.PARQUET_ROWS:
        raise InputError(f"{name} has more than the limit of {limits.PARQUET_ROWS:,} rows. Split it.")
    columns = [duckdb.SQLExpression(f"#{i + 1}").alias(f"c{i}") for i in range(len(header))]
    line = duckdb.ColumnExpression("file_row_number") + duckdb.ConstantExpression(1)
    return from_relation(name, header, rows.select(*columns, line.alias("line")))
