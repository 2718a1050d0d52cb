"""Reads OpenStreetMap's opening_hours into the minutes of a week, which SQL can test."""

import re
from datetime import datetime, timedelta

import pandas as pd

from mati_db.store import Connection, lookup

_MONDAY = datetime(2024, 1, 1)
_WEEK = 7 * 24 * 60
# All that a rule may hold if it is to be the same every week.
_WEEKLY = re.compile(
    r'(\s|Mo|Tu|We|Th|Fr|Sa|Su|24/7|\d\d?:\d\d|off|closed|open|unknown|"[^"]*"|[-,;+|])*', re.IGNORECASE
)
# A part that only shuts a place on some dates can be left out, and the rest still never shuts it wrongly.
_ONLY_SHUTS = re.compile(r"[^,|]*(,\s*[A-Z]H)*\s(off|closed)\s*", re.IGNORECASE)


def read_new_rules(con: Connection) -> None:
    """Give each rule in `pois` its row in _data.opening_hours."""
    unread = (
        "select opening_hours from pois where opening_hours is not null except select rule from _data.opening_hours"
    )
    if rules := [rule for (rule,) in con.execute(unread).fetchall()]:
        found = [(rule, weekly_changes(rule)) for rule in rules]
        rows = [
            (rule, None if changes is None else str(changes), changes is not None and bool(_WEEKLY.fullmatch(rule)))
            for rule, changes in found
        ]
        con.from_df(pd.DataFrame(rows)).insert_into("_data.opening_hours")


def count_unheld(con: Connection) -> int:
    """The places of this load whose rule the stored form cannot hold in full."""
    return int(
        lookup(
            con,
            "select count(*) from load_listings join _data.opening_hours on opening_hours = rule where not is_whole",
        )
    )


def weekly_changes(rule: str) -> list[int] | None:
    """The minutes at which the place opens and shuts in turn. It counts as open whenever it may be."""
    from opening_hours import OpeningHours, State, validate

    parts = [part for part in rule.split(";") if _WEEKLY.fullmatch(part) or not _ONLY_SHUTS.fullmatch(part)]
    weekly = ";".join(parts)
    if not (_WEEKLY.fullmatch(weekly) and validate(weekly)):
        return None
    intervals = OpeningHours(weekly).intervals(_MONDAY, _MONDAY + timedelta(minutes=_WEEK))
    open_spans = (interval[:2] for interval in intervals if interval[2] != State.CLOSED)
    return [_WEEK if edge is None else (edge - _MONDAY) // timedelta(minutes=1) for span in open_spans for edge in span]
