"""Turns a file's bytes into numbered lines."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from mati_db.errors import InputError
from mati_db.ingest import limits
from mati_db.ingest.grid import SAMPLE_ROWS

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_NOT_TEXT = "{} is binary, or text in an unusual encoding. Load CSV, JSON Lines, Parquet or xlsx, or pass --encoding."


class TextFile:
    def __init__(self, name: str, path: Path, encoding: str | None) -> None:
        self.name, self.path = name, path
        self.encoding = encoding or self._detected()
        self.unterminated_line: int | None = None
        self.start = self._read_start()

    def _detected(self) -> str:
        from charset_normalizer import from_path

        # The library ranks by likeness to prose, which tables have little of, so our order decides.
        matches = from_path(self.path, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
        if not matches:
            raise InputError(_NOT_TEXT.format(self.name))
        return min((match.encoding for match in matches), key=_ENCODINGS.index)

    def _read_start(self) -> str:
        start = self.read(4096)
        if len(_CONTROL.findall(start)) > len(start) / 50:
            raise InputError(_NOT_TEXT.format(self.name))
        return start.lstrip()

    def read(self, size: int = -1) -> str:
        try:
            with self.path.open(encoding=self.encoding) as file:
                return file.read(size).lstrip("\ufeff")
        except LookupError:
            raise InputError(f"--encoding {self.encoding} is unknown. Try a name such as cp1251 or gbk.") from None
        except UnicodeError:
            raise self._undecodable() from None

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line, from 1, without its ending."""
        try:
            with self.path.open(encoding=self.encoding) as file:
                for number, line in enumerate(iter(partial(file.readline, limits.LINE_CHARACTERS + 1), ""), 1):
                    if line[-1] != "\n":
                        self._check_length(number, line)
                        self.unterminated_line = number
                    yield number, line.strip("\ufeff\n\x1a")
        except UnicodeError:
            raise self._undecodable() from None

    def may_have_quotes(self) -> bool:
        with self.path.open("rb") as file:
            return any(b'"' in block for block in iter(partial(file.read, 2**20), b""))

    def first_lines(self) -> list[tuple[int, str]]:
        return list(islice(self.lines(), SAMPLE_ROWS))

    def _check_length(self, number: int, line: str) -> None:
        if len(line) > limits.LINE_CHARACTERS:
            raise InputError(
                f"{self.name}, line {number:,}, is longer than the limit of {limits.LINE_CHARACTERS:,} characters. "
                "Put one row on each line."
            )

    def _undecodable(self) -> InputError:
        return InputError(f"{self.name} is not {self.encoding} text. Name its encoding with --encoding.")
