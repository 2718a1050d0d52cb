"""Lays slabs out on a grid of two aspects: the week, where the model has weekday and hour."""

import pandas as pd

from mati_db.store import Connection, frame


def slab_grid(con: Connection) -> tuple[pd.DataFrame, list[str]]:
    """The rows of sql/report/grid.sql, and the aspects that they leave out."""
    aspects = frame(con, "report/slots").aspect.unique().tolist()
    left_out = sorted(aspects, key=lambda aspect: aspect not in ("weekday", "hour"))[2:]
    down, across = [None, *(aspect for aspect in aspects if aspect not in left_out)][-2:]
    return frame(con, "report/grid", down=down, across=across), left_out


def as_matrix(cells: pd.DataFrame, column: str) -> pd.DataFrame:
    return cells.pivot_table(column, "y_name", "x_name", aggfunc="first", sort=False)
