"""Moves the staged rows into the stored tables."""

from mati_db.facts import opening, places
from mati_db.outcomes import LoadReport
from mati_db.store import Connection, lookup, run, scalar


def merge(con: Connection, run_id: int, report: LoadReport, *, is_repeated: bool) -> None:
    run(con, "ingest/follow_merges")
    if report.table == "checkins":
        _merge_checkins(con, run_id, report)
    elif report.table == "pois":
        _merge_places(con, report, is_repeated)
    elif report.table == "friendships":
        _merge_friendships(con, report)
    else:
        _merge_scores(con, report)
    updating_rows = report.updated if report.table == "pois" else 0
    report.repeated = report.read - report.added - report.rejected - report.skipped - updating_rows


def _merge_checkins(con: Connection, run_id: int, report: LoadReport) -> None:
    fields = {field for reading in report.readings for field in reading.columns}
    if expired := scalar(con, "ingest/skip_expired_rows"):
        report.skipped += expired
        report.notices.append(f"Check-ins older than a job's keep_days were skipped: {expired:,}.")
    run(con, "ingest/arrivals")
    run(con, "ingest/add_sightings")
    _, report.updated, report.retimed = places.settle(con)
    if "utc_offset_minutes" in fields:
        report.retimed += scalar(con, "ingest/fill_offsets")
    report.added = scalar(con, "ingest/add_checkins", run_id=run_id)
    if lookup(con, "select bool_or(is_new and is_wall_clock) from load_arrivals"):
        report.added -= run(con, "ingest/drop_coinciding_checkins").fetchall().count((run_id,))


def _merge_places(con: Connection, report: LoadReport, is_repeated: bool) -> None:
    _note_conflicts(report, scalar(con, "ingest/listings"), "places have rows that disagree")
    run(con, "ingest/listed_facts", is_repeated=is_repeated)
    run(con, "ingest/release_edits", is_repeated=is_repeated)
    if edited := scalar(con, "ingest/add_listings"):
        report.notices.append(f"Places that keep an edit made by SQL, which only SQL or new facts change: {edited:,}.")
    report.added, report.updated, report.retimed = places.settle(con)
    if unheld := opening.count_unheld(con):
        report.notices.append(
            f"Places whose opening hours cannot be read, or differ from week to week: {unheld:,}. "
            "They count as open whenever they may be."
        )


def _merge_friendships(con: Connection, report: LoadReport) -> None:
    if with_oneself := lookup(con, "delete from load_staged where reason is null and user_id = friend_id"):
        report.skipped += with_oneself
        report.notices.append(f"Friendships with oneself were skipped: {with_oneself:,}.")
    run(con, "ingest/add_friendship_sources")
    report.added = scalar(con, "ingest/add_friendships") // 2


def _merge_scores(con: Connection, report: LoadReport) -> None:
    run(con, "ingest/add_score_sources")
    places.settle(con)
    run(con, "ingest/scores")
    ((report.added, conflicts),) = run(con, "ingest/count_scores").fetchall()
    _note_conflicts(report, conflicts, "pairs of user and place have several scores")
    if dropped := scalar(con, "ingest/drop_replaced_scores"):
        report.notices.append(f"Earlier scores of the same users were replaced: {dropped:,}.")
    run(con, "ingest/add_scores")


def _note_conflicts(report: LoadReport, count: int, what: str) -> None:
    if count:
        kept = "the median position and the first value in sort order" if report.table == "pois" else "the highest"
        report.notices.append(f"{count:,} {what}. Each keeps {kept}.")
