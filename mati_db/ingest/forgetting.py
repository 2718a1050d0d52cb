"""Erases a person from the loaded tables, and keeps later loads from bringing them back."""

import secrets

from mati_db.ingest.report import LoadReport
from mati_db.store import Connection, run, scalar


def remember_forgotten(con: Connection, user_id: str) -> dict[str, int]:
    """Erase the person, keeping only a salted hash of the id and the moment. Returns the rows erased by table."""
    run(con, "ingest/macros")
    run(con, "ingest/add_forgotten", user_id=user_id, new_salt=secrets.token_hex(16))
    tables = ("checkins", "friendships", "base_scores", "rejected_rows")
    return {table: scalar(con, f"ingest/forget_{table}", user_id=user_id) for table in tables}


def skip_forgotten(con: Connection, report: LoadReport) -> None:
    if not scalar(con, "ingest/has_forgotten"):
        return
    broken = scalar(con, "ingest/skip_forgotten_rejects")
    report.rejected -= broken
    report.skipped = broken + scalar(con, "ingest/skip_forgotten_rows")
    if report.skipped:
        report.notices.append(f"Rows of people who were forgotten were skipped: {report.skipped:,}.")
