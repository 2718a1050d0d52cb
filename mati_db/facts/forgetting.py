"""Keeps loads from bringing back a person who was forgotten."""

from mati_db.outcomes import LoadReport
from mati_db.store import Connection, scalar


def skip_forgotten(con: Connection, report: LoadReport) -> None:
    if not len(con.table("_data.forgotten")):
        return
    broken = scalar(con, "ingest/skip_forgotten_rejects")
    report.rejected -= broken
    report.skipped = broken + scalar(con, "ingest/skip_forgotten_rows")
    if report.skipped:
        report.notices.append(f"Rows of people who were forgotten were skipped: {report.skipped:,}.")
