"""Single values on their way in and out: ids stay the same id, and text stays text."""

import json
import math
import unicodedata
from decimal import Decimal

import numpy as np
import pandas as pd

# What a spreadsheet would run as a formula. A plain negative number is safe.
_FORMULA = r"^(?!-\d+(?:\.\d+)?$)(?=\s*[=+\-@]|[\t\r])"


def as_text(value: object) -> str:
    """A Python value as a clean file would spell it. Bytes are their text, or else hex; nested values are JSON."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes | bytearray | memoryview):
        text = bytes(value).decode(errors="surrogateescape")
        return value.hex() if any(unicodedata.category(each)[0] == "C" for each in text) else text
    if isinstance(value, list | tuple | np.ndarray) and not any(isinstance(item, dict) for item in value):
        return ", ".join(map(as_text, value))
    if isinstance(value, dict | list | tuple | np.ndarray):
        return json.dumps(value, default=lambda part: part.tolist() if hasattr(part, "tolist") else as_text(part))
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, float | np.floating | Decimal):
        if math.isnan(value):
            return ""
        if math.fabs(value) < (math.inf if isinstance(value, Decimal) else 2**53) and value == int(value):
            return str(int(value))
    return str(value)


def as_id(value: object) -> str | None:
    return as_text(value).strip() or None


def text_columns(rows: pd.DataFrame) -> list[str]:
    return [column for column in rows.columns if rows[column].dtype.kind not in "fiu"]


def spreadsheet_safe(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows for a CSV file, with an apostrophe before any text that a spreadsheet would run."""
    safe = rows.astype(object).replace(_FORMULA, "'", regex=True)
    return safe.set_axis(rows.columns.to_series().astype(object).replace(_FORMULA, "'", regex=True), axis="columns")
