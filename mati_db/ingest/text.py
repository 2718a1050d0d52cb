"""Decodes a text file, and has DuckDB split it into load_cells. A broken line costs only itself."""

import glob
import re
from pathlib import Path

import duckdb

from mati_db.errors import InputError
from mati_db.ingest import limits
from mati_db.ingest.grid import SAMPLE_ROWS, SEPARATOR
from mati_db.store import Connection, run, scalar

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# Control characters for our own use: one to quote with where the text quotes nothing, and one to mark a line.
_NO_QUOTE, _MARK = "\x1d", "\x1e"
_RESERVED = bytes.maketrans((_NO_QUOTE + _MARK + SEPARATOR).encode(), bytes(3))
_FLAWS = {
    "UNQUOTED VALUE": "a quote is not closed where its field ends",
    "LINE SIZE OVER MAXIMUM": "a quote is not closed where its field ends",
    "INVALID ENCODING": "the line is not text in the file's encoding (see --encoding)",
}


def decoded(name: str, data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 with plain line ends, and the encoding that it had. A bad byte stays, to cost only its line."""
    import chardet

    found = encoding or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    try:
        text = data.decode(found or "binary", "surrogateescape").replace("\ufeff", "").encode(errors="surrogateescape")
    except (LookupError, UnicodeError):
        raise InputError(f"{name} is binary, or is not {found or 'plain'} text. Name its --encoding.") from None
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text
    return text.translate(_RESERVED, b"\x1a"), str(found)


def refuse_mixed_encodings(name: str, data: bytes) -> None:
    """One stray byte makes UTF-8 pass for Windows-1252, which would garble every other accent."""
    text = data.decode(errors="surrogateescape")
    strays = [stray.start() for stray in re.finditer("[\udc80-\udcff]", text)]
    if strays and len(data) - len(text) >= len(strays):
        line = text.count("\n", 0, strays[0]) + 1
        raise InputError(f"{name} is UTF-8, but line {line:,} is not. Mend it, or reject it with --encoding utf-8.")


def split_json(con: Connection, name: str, text: bytes, copy: Path) -> None:
    """One row per line of JSON Lines, or else per item of the document's list."""
    if re.search(rb"(?m)^\{.*\}\s*\n\{|\A[^[].*\n\{.*\}\s*$", _start(text)):
        _split(con, name, text, copy, SEPARATOR, _NO_QUOTE)
    else:
        copy.write_bytes(text)
        try:
            run(con, "ingest/split_json", path=glob.escape(str(copy)), size=len(text) + 1024)
        except duckdb.InvalidInputException as error:
            cause = str(error).splitlines()[0].partition('", ')[2]
            raise InputError(f"{name} is truncated or is not valid JSON: {cause}") from None
    run(con, "ingest/flag_non_objects")


def split_fields(con: Connection, name: str, text: bytes, copy: Path, delimiter: str | None) -> None:
    delimiter = delimiter or _sniffed(con, _start(text), copy)
    if delimiter == " ":
        text = re.sub(rb"(?m)^[ \t]+|[ \t]+$|(?<= )[ \t]+", b"", text.replace(b"\t", b" "))
    elif b'"' in text and b'  "' in text:  # DuckDB sees a quote after one space, but not after several.
        text = re.sub(b'(?m)(^|%b) +(?=")' % re.escape(delimiter.encode()), rb"\1", text)
    _split(con, name, text, copy, delimiter, '"')
    # Published TSV files quote nothing, so a name may open with a quote. Spreadsheets and R quote by CSV's rules.
    if delimiter == "\t" and not text.startswith(b'"') and scalar(con, "ingest/has_stray_quotes"):
        _split(con, name, text, copy, delimiter, _NO_QUOTE)


def _start(text: bytes) -> bytes:
    return b"\n".join(text[: limits.LINE_BYTES].lstrip().split(b"\n")[:SAMPLE_ROWS]) + b"\n"


def _sniffed(con: Connection, start: bytes, copy: Path) -> str:
    """DuckDB prefers commas and knows no spaces. So it sees no remarks, and no commas after another delimiter."""
    sample = re.sub("(?m)^# .*\n", "", start.decode(errors="ignore"))
    copy.write_text(re.sub(r"(?m)^[^,\n]*[\t;|].*", lambda line: line[0].replace(",", ""), sample) + "\n", "utf-8")
    is_spaced = "," not in sample and 2 * len(re.findall(r"(?m)^ *\S+ +\S", sample)) > len(sample.strip().split("\n"))
    return scalar(con, "ingest/sniff_delimiter", path=glob.escape(str(copy))) or (" " if is_spaced else ",")


def _split(con: Connection, name: str, text: bytes, copy: Path, delimiter: str, quote: str) -> None:
    """Each line that DuckDB rejects is marked and quoted whole, and the text is read again: a stray quote takes the
    lines below with it. Empty lines are marked too, so that rows can be numbered, and the last ends an open quote."""
    width = max(line.count(delimiter.encode()) for line in _start(text).split(b"\n")) + 3
    mark, edge = _MARK.encode(), quote.encode()
    filled, ending = re.sub(b"\n(?=\n)", b"\n" + mark, text), b"" if text.endswith(b"\n") else b"\n"
    data = bytearray().join([mark * text.startswith(b"\n"), filled, ending, edge, mark, edge, b"\n"])
    columns = {f"c{i}": "varchar" for i in range(min(width, limits.COLUMNS + 1))}
    reading = {"path": glob.escape(str(copy)), "delimiter": delimiter, "quote": quote, "size": limits.LINE_BYTES}
    while copy.write_bytes(data) and (rejects := run(con, "ingest/split_csv", columns=columns, **reading).fetchall()):
        for position, kind in rejects:
            start, end = data.rfind(b"\n", 0, position) + 1, data.find(b"\n", position)
            if end - start >= limits.LINE_BYTES or data.startswith(edge + mark, start):
                raise InputError(f"{name} has a line past the limit of {limits.LINE_BYTES:,} bytes. Split it.")
            flaw, line = _FLAWS.get(kind, "the row has too many fields"), data[start:end].decode(errors="replace")
            data[start:end] = f"{quote}{_MARK}{flaw}{_MARK}{line.replace(quote, 2 * quote)}{quote}".encode()
