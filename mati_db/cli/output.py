"""Prints results to standard output, and everything else to standard error."""

import json
import re
import sys
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

import numpy as np
import pandas as pd

from mati_db.cells import spreadsheet_safe

# Users' text must not steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def say(text: object) -> None:
    print(_CONTROL.sub("?", str(text)))


def notify(*lines: object) -> None:
    for line in lines:
        print(_CONTROL.sub("?", str(line)), file=sys.stderr)


def show(rows: pd.DataFrame, form: Format = Format.TABLE) -> None:
    if form is Format.JSON:
        print(_as_json(rows.astype(object).where(rows.notna(), None).to_dict("records")))
    elif form is Format.CSV:
        spreadsheet_safe(rows.map(_listed)).to_csv(sys.stdout, index=False)
    elif rows.empty:
        say("(no rows)")
    else:
        say(rows.astype(object).map(_cell).to_string(index=False))


def show_facts(facts: Mapping[str, Any], form: Format = Format.TABLE) -> None:
    if form is Format.JSON:
        print(_as_json(facts))
    elif form is Format.CSV:
        show(pd.DataFrame({"name": list(facts), "value": [_cell(value) for value in facts.values()]}), form)
    else:
        for name, value in facts.items():
            say(f"{name:{max(map(len, facts))}}  {_cell(value)}")


def _as_json(value: object) -> str:
    """JSON has no infinity or NaN, so they become null."""
    return json.dumps(json.loads(json.dumps(value, default=_plain), parse_constant=lambda _: None))


def _plain(value: object) -> object:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)


def _listed(value: Any) -> Any:
    return "; ".join(map(str, value)) if isinstance(value, list | np.ndarray) else value


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}={json.dumps(item, default=_plain)}" for name, item in value.items())
    if pd.isna(value := _listed(value)):
        return ""
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 10 else str(round(value, 5)).removesuffix(".0")
    return str(value)
