"""Says why a list is not what a person at the shell probably expected."""

import difflib
import re

import pandas as pd

from mati_db.database import Database

_NEAR = " --near takes the latitude first, and reaches 10 km unless --radius-km says otherwise."


def hints(
    db: Database, rows: pd.DataFrame, user: str | None, categories: list[str], near: str | None = None
) -> list[str]:
    found = []
    if categories:
        stated = db.sql("select distinct concat_ws(',', category, other_categories) as names from pois").names
        known = {name.lower(): name for names in stated for name in re.split(r"\s*[,>;|]\s*", names) if name}
        for typed in (name for name in categories if name.strip().lower() not in known):
            alike = [known[name] for name in difflib.get_close_matches(typed.lower(), known)]
            found.append(f"No place has the category {typed!r}." + (f" Similar: {', '.join(alike)}." * bool(alike)))
    if rows.empty:
        found.append("No open, unvisited place passes the filters." + _NEAR * bool(near))
    elif user and (rows.source == "popular").all() and db.sql("from _fit.users where user_id = ?", [user]).empty:
        found.append(f"The model does not know the user {user!r}, so these are popular places.")
    return found
