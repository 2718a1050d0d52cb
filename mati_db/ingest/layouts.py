"""Recognises columns by what they hold, and with that the public layouts that have no header."""

import re

from mati_db.ingest.fields import Table
from mati_db.ingest.grid import Grid

_PATTERNS = {
    "date": r".*(\d[-/.]\d\d?[-/.]\d|\d{8}T\d|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.*\d\d).*",
    "epoch": r"(\d{9,10}|\d{12,19})([.,]\d+)?|\d\.\d+e\+?\d\d?",
    "clock": r"\d\d?:\d\d(:\d\d(\.\d+)?)?\s?([ap]m)?(z|[-+][\d:]+)?",
    "degrees": r"[-+−]?\d{1,3}[.,]\d+(e[-+]?0\d)?",
    "offset": r"[-+−]?(\d{1,3}(\.0)?|\d\d:?\d\d)",
    "zone": r"[a-z_]+/[a-z_/-]+|utc",
    "json": r'\[?\s*\{\s*"(?s:.*)|\[\]|\{\}',
    "geometry": r"(srid=\d+;)?(multi)?(point|polygon|linestring) ?[zm]* ?\(.*"
    r"|([\da-f]{8})?(010[1-6]0000|000000000[1-6]|01e90300)[\da-f]{32,}",
    "status": r".*(open|clos|operational|active).*",
    "float_id": r"-?\d{1,15}\.0+",
}
# By table and kinds of column: d for degrees, t for a time, x for anything else. The first to fit wins.
_LAYOUTS = {
    ("checkins", "xtddx"): "user_id checked_in_at latitude longitude poi_id",  # SNAP
    ("checkins", "xxxxddxt"): "user_id poi_id - category latitude longitude utc_offset_minutes checked_in_at",  # TSMC
    ("checkins", "xxt"): "user_id poi_id checked_in_at",
    ("checkins", "xtx"): "user_id checked_in_at poi_id",
    ("checkins", "xtxdd"): "user_id checked_in_at poi_id latitude longitude",
    ("checkins", "xxtdd"): "user_id poi_id checked_in_at latitude longitude",
    ("checkins", "xxddt"): "user_id poi_id latitude longitude checked_in_at",
    ("pois", "xdd"): "poi_id latitude longitude",
    ("pois", "xxdd"): "poi_id name latitude longitude",
    ("friendships", "xx"): "user_id friend_id",
    ("base_scores", "xxd"): "user_id poi_id score",
    ("base_scores", "xxx"): "user_id poi_id score",
}


def holds(grid: Grid, position: int, *kinds: str, share: float = 0.5) -> bool:
    """Whether at least that share of the column's first values are of one of those kinds."""
    pattern = re.compile("|".join(_PATTERNS[kind] for kind in kinds), re.IGNORECASE)
    values = grid.values(position)
    return bool(values) and sum(bool(pattern.fullmatch(value[:60])) for value in values) >= share * len(values)


def recognised(table: Table, grid: Grid) -> list[str] | None:
    """The fields in file order, if the columns have a known layout."""
    kinds = [_kind(grid, i) for i in range(grid.width)]
    if "checked_in_at" in table.fields:
        dates = [i for i in range(grid.width) if holds(grid, i, "date")]
        # Long numeric ids look like epochs, but the files that have epochs put them last.
        for position in dates or [i for i in range(grid.width) if holds(grid, i, "epoch")][-1:]:
            kinds[position] = "t"
    shape = "".join(kinds)
    return next(
        (
            fields.split()
            for (name, pattern), fields in _LAYOUTS.items()
            if name == table.name and re.fullmatch(pattern.replace("x", "[xw]").replace("d", "[dw]"), shape)
        ),
        None,
    )


def _kind(grid: Grid, position: int) -> str:
    """A column of whole numbers such as 42.0, or an empty one, is w: it could be ids or degrees."""
    if not grid.values(position) or holds(grid, position, "float_id", share=1):
        return "w"
    return "d" if holds(grid, position, "degrees", share=0.2) else "x"
