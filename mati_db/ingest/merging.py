"""Moves the staged rows into the stored tables."""

import pandas as pd

from mati_db.ingest.fields import PLACE_FACTS
from mati_db.ingest.report import LoadReport
from mati_db.ingest.zones import known_zones, zone_at
from mati_db.store import Connection, run, scalar


def merge(con: Connection, run_id: int, report: LoadReport) -> None:
    if report.table == "checkins":
        _merge_checkins(con, run_id, report)
    elif report.table == "pois":
        _merge_places(con, report)
    elif report.table == "friendships":
        _merge_friendships(con, report)
    else:
        _merge_scores(con, report)
    updating_rows = report.updated if report.table == "pois" else 0
    report.repeated = report.read - report.added - report.rejected - report.skipped - updating_rows


def _merge_checkins(con: Connection, run_id: int, report: LoadReport) -> None:
    fields = {field for reading in report.readings for field in reading.columns}
    run(con, "ingest/named_places")
    run(con, "ingest/arrivals")
    if fields.intersection(PLACE_FACTS):
        run(con, "ingest/add_sightings")
    _refresh_places(con, report)
    if "utc_offset_minutes" in fields:
        report.retimed += scalar(con, "ingest/fill_offsets")
    report.added = scalar(con, "ingest/add_checkins", run_id=run_id)
    if scalar(con, "ingest/has_wall_clock_arrivals"):
        report.added -= run(con, "ingest/drop_coinciding_checkins").fetchall().count((run_id,))


def _merge_places(con: Connection, report: LoadReport) -> None:
    run(con, "ingest/named_places")
    run(con, "ingest/listings")
    _note_conflicts(report, scalar(con, "ingest/count_conflicting_listings"), "places have rows that disagree")
    run(con, "ingest/add_listings")
    report.added = _refresh_places(con, report)


def _merge_friendships(con: Connection, report: LoadReport) -> None:
    if with_oneself := scalar(con, "ingest/skip_self_friendships"):
        report.skipped += with_oneself
        report.notices.append(f"Friendships with oneself were skipped: {with_oneself:,}.")
    report.added = scalar(con, "ingest/add_friendships") // 2


def _merge_scores(con: Connection, report: LoadReport) -> None:
    run(con, "ingest/named_places")
    _refresh_places(con, report)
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


def _refresh_places(con: Connection, report: LoadReport) -> int:
    """Bring `pois`, and the local times that follow from it, up to date for the places named. Returns the new ones."""
    run(con, "ingest/places")
    located = pd.DataFrame(run(con, "ingest/unlocated_positions").fetchnumpy())
    zones = list(map(zone_at, located["latitude"].tolist(), located["longitude"].tolist()))
    usable = {zone: known_zones(con).get(zone.lower()) for zone in set(zones)}
    located["timezone"] = pd.Series([usable[zone] for zone in zones], dtype=object)
    run(con, "ingest/place_changes", load_located=located)
    report.updated = scalar(con, "ingest/update_pois")
    if report.updated:
        report.retimed = scalar(con, "ingest/retime_checkins")
    if report.retimed:
        run(con, "ingest/drop_coinciding_checkins")
    added: int = scalar(con, "ingest/add_pois")
    return added
