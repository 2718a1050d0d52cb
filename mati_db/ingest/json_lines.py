"""Reads JSON Lines, or one JSON array of objects. A nested key becomes a column such as venue.id."""

import json
import re
from collections.abc import Iterator
from typing import Any

from mati_db.errors import InputError
from mati_db.ingest import limits
from mati_db.ingest.grid import Grid, Row, from_rows, row_of
from mati_db.ingest.text import TextFile
from mati_db.store import Connection


def is_json(text: TextFile) -> bool:
    """The first line may be broken, like any other."""
    return bool(re.match(r'(\[\s*|.*\n)?\{\s*"', text.start))


def read(con: Connection, text: TextFile) -> Grid:
    keys: dict[str, None] = {}

    def rows() -> Iterator[Row]:
        for number, item in _items(text):
            try:
                record = _flattened(json.loads(item))
                keys.update(dict.fromkeys(record))
                limits.check_columns(text.name, len(keys))
                row = row_of(number, map(record.get, keys))
                # JSON can spell half a surrogate pair, which is not text.
                row.content.encode()
            except (ValueError, AttributeError, RecursionError):
                row = Row(number, item, "the line is not a JSON object")
            yield row

    # A key may first appear on the last line, so the header is known only after them all.
    parsed = list(rows())
    if not keys:
        raise InputError(f"{text.name} has no whole JSON object on a line. Write one object a line, or one array.")
    header = [key.encode(errors="replace").decode() for key in keys]
    return from_rows(con, text.name, header, len(keys), parsed)


def _items(text: TextFile) -> Iterator[tuple[int, str]]:
    if not text.start.startswith("["):
        return ((number, line) for number, line in text.lines() if line.strip())
    try:
        return enumerate(map(json.dumps, json.loads(text.read())), 1)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{text.name} is truncated or is not valid JSON: {error}.") from None


def _flattened(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flattened(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = ", ".join(map(str, value)) if isinstance(value, list) else value
    return flat
