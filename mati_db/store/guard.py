"""Keeps a read-only handle's SQL from writing the file. DuckDB's read-only mode guards only the catalogue."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import duckdb

from mati_db.errors import QueryError
from mati_db.store.statements import Connection


def refuse_writes_to(database: Path, con: Connection, query: str, parameters: object) -> None:
    """Only a SELECT may name the file or its folder, and COPY must spell out where it writes."""
    values = list(parameters.values()) if isinstance(parameters, Mapping) else parameters
    bound = [str(value) for value in values] if isinstance(values, Sequence) else []
    for statement in con.extract_statements(query):
        if statement.type == duckdb.StatementType.SELECT:
            continue
        words = list(_words(statement.query))
        is_computed = "copy" in map(str.lower, words) and ("to", "(") in pairwise(map(str.lower, words))
        if is_computed or any(_leads_to(database, word) for word in [*words, *bound]):
            raise QueryError(f"That could overwrite {database}, which is open read-only. Name another file, in quotes.")


def _words(statement: str) -> Iterator[str]:
    text = statement.encode()
    starts = [start for start, _ in duckdb.tokenize(statement)]
    for start, end in pairwise([*starts, len(text)]):
        word = text[start:end].decode(errors="replace").strip()
        yield word[1:-1].replace(2 * word[0], word[0]) if word[:1] in ("'", '"') else word


def _leads_to(database: Path, word: str) -> bool:
    with suppress(OSError, ValueError, RuntimeError):
        path = Path(word.removeprefix("file://")).expanduser().resolve()
        is_folder_above = word not in ("", ".", "/") and path in database.resolve().parents
        return is_folder_above or path.samefile(database)
    return False
