"""Finds where the data of a text file or sheet begins: below any title, and below the header if there is one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from mati_db.errors import InputError
from mati_db.ingest import limits
from mati_db.ingest.fields import Table, plain
from mati_db.ingest.grid import SAMPLE_ROWS, SEPARATOR, Grid, Row, from_rows
from mati_db.ingest.options import LoadOptions
from mati_db.store import Connection

_TITLE_ROWS = 30


def read(con: Connection, table: Table, name: str, rows: Iterable[Row], options: LoadOptions) -> Grid:
    filled = (row for row in rows if row.content and not row.content.isspace())
    first = list(islice(filled, SAMPLE_ROWS))
    if not first:
        raise InputError(f"{name} is empty.")
    widths = Counter(row.content.count(SEPARATOR) + 1 for row in first)
    limits.check_columns(name, max(widths))
    width = max(widths, key=lambda width: (widths[width], width))
    titles, has_header = _find_start(table, first, width, options)
    header, body = first[titles].cells if has_header else None, first[titles + has_header :]
    if header:
        width, needed = len(header), _filled_width(first[titles])
        data: Iterable[Row] = (row for row in chain(body, filled) if row.content != first[titles].content)
    else:
        width = needed = min(width, max(map(_filled_width, body)))
        data = chain(body, filled)
    grid = from_rows(con, name, header, width, _measured(data, needed, width))
    if header and not _named_fields(table, first[titles], options):
        grid.notices.append(f"line {first[titles].line} was taken as a header")
    if titles:
        grid.notices.append(f"lines up to {first[titles - 1].line} were taken as a title")
    return grid


def names_all_required(table: Table, row: Row, options: LoadOptions) -> bool:
    return _named_fields(table, row, options).issuperset(table.required)


def _named_fields(table: Table, row: Row, options: LoadOptions) -> set[str]:
    cells = [cell for cell in row.cells if not row.flaw and len(cell) < 100 and re.search(r"[^\W\d]", cell)]
    given = options.columns if isinstance(options.columns, dict) else {}
    words = set(map(plain, cells))
    named = {field for cell in cells for field in table.fields_named(cell)}
    return named | {ours for ours, theirs in given.items() if plain(theirs) in words}


def _find_start(table: Table, rows: list[Row], width: int, options: LoadOptions) -> tuple[int, bool]:
    """How many rows are titles, and whether a header follows them."""
    # Ids such as user1 and user2 look like a header, but only if the rows below do not look the same.
    shapes = Counter(re.sub(r"\d+", "0", row.content) for row in rows)
    named = [
        len(_named_fields(table, row, options)) if _could_be_header(table, row, rows, shapes) else 0
        for row in rows[:_TITLE_ROWS]
    ]
    if max(named) >= min(2, width):
        return named.index(max(named)), True
    titles = next((i for i, row in enumerate(rows) if not _is_title(row, width)), 0)
    top, below = rows[titles], rows[titles + 1 :]
    with_digits = sum(_has_digit(row) for row in below)
    return titles, not top.flaw and not _has_digit(top) and with_digits > 0.9 * len(below)


def _could_be_header(table: Table, row: Row, rows: list[Row], shapes: Counter[str]) -> bool:
    has_number = any(re.fullmatch(r"[-+]?\d[\d\s.,:/TZ+-]*", cell) for cell in row.cells)
    if has_number and not set(row.cells).issuperset(table.required):
        return False
    copies = sum(other.content == row.content for other in rows)
    return shapes[re.sub(r"\d+", "0", row.content)] == copies


def _is_title(row: Row, width: int) -> bool:
    cells = row.cells
    is_remark = cells[0].startswith("# ") or (cells[0].startswith("#") and len(cells) != width)
    return is_remark or (width > 1 and not row.flaw and sum(map(bool, cells)) == 1)


def _has_digit(row: Row) -> bool:
    return bool(re.search(r"\d", row.content))


def _filled_width(row: Row) -> int:
    return row.content.rstrip().count(SEPARATOR) + 1


def _measured(rows: Iterable[Row], needed: int, width: int) -> Iterator[Row]:
    for row in rows:
        found = row.content.count(SEPARATOR) + 1
        if found != width and not row.flaw and (found < needed or _filled_width(row) > width):
            yield row._replace(flaw=f"the row has {found} fields where {width} are expected")
        else:
            yield row
