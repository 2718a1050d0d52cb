"""Splits CSV, TSV and their kin into rows. A broken line costs only itself."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator

from mati_db.ingest.grid import SEPARATOR, Row
from mati_db.ingest.text import TextFile

_BAD_QUOTE = "a quote is not closed where its field ends"


def rows(text: TextFile, delimiter: str | None) -> Iterator[Row]:
    delimiter = delimiter or _likeliest_delimiter(text.first_lines())
    return _split(text.lines(), delimiter, quoted=delimiter != "\t" or _quotes_its_fields(text))


def _likeliest_delimiter(lines: list[tuple[int, str]]) -> str:
    """The one that gives most rows the same width. Commas lose ties, since they may be decimal commas."""

    lines = [(number, line) for number, line in lines if line.strip() and not line.startswith("# ")] or lines

    def agreeing_rows(delimiter: str) -> int:
        widths = Counter(row.content.count(SEPARATOR) for row in _split(lines, delimiter, quoted=delimiter != "\t"))
        return max((count for width, count in widths.items() if width), default=0)

    agreement = {delimiter: agreeing_rows(delimiter) for delimiter in "\t;|, "}
    best = max("\t;|,", key=agreement.__getitem__)
    return " " if agreement[" "] > max(4 * agreement[best], len(lines) / 2) else best


def _quotes_its_fields(text: TextFile) -> bool:
    """Published TSV files quote nothing, so a name may open with a quote. Spreadsheets and R quote by CSV's rules."""
    if text.start.startswith('"') or not text.may_have_quotes():
        return True
    return not any(
        row.flaw == _BAD_QUOTE or ("\n" in row.content and "\t" in row.content)
        for row in _split(text.lines(), "\t", quoted=True)
    )


def _split(lines: Iterable[tuple[int, str]], delimiter: str, *, quoted: bool) -> Iterator[Row]:
    unread, put_back = iter(lines), deque[tuple[int, str]]()

    def next_line() -> tuple[int, str] | None:
        return put_back.popleft() if put_back else next(unread, None)

    def record(taken: list[tuple[int, str]]) -> Iterator[str]:
        yield taken[0][1].rstrip(" ") + "\n"
        while following := next_line():
            taken.append(following)
            yield following[1] + "\n"

    while current := next_line():
        number, line = current
        if "\0" in line or SEPARATOR in line:
            yield Row(number, line.replace("\0", "\ufffd"), "the line holds binary data")
        elif quoted and '"' in line:
            taken = [current]
            try:
                cells = next(csv.reader(record(taken), delimiter=delimiter, skipinitialspace=True, strict=True))
                yield Row(number, SEPARATOR.join(cells))
            except csv.Error:
                put_back.extendleft(reversed(taken[1:]))
                yield Row(number, line, _BAD_QUOTE)
        elif delimiter == " ":
            yield Row(number, re.sub(r"\s+", SEPARATOR, line.strip()))
        elif line:
            yield Row(number, line.replace(delimiter, SEPARATOR))
