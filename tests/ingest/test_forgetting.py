"""A forgotten person stays forgotten when the same sources are read again."""

from datetime import UTC, datetime, timedelta

import pytest

from mati_db import facts
from mati_db.facts import corrections

OTHERS = "".join(f"u{user},9,2012-04-03T18:00:00Z\n" for user in range(80))
BROKEN = 'ann lee,9,soon\n"ann lee,9,later\nann leeson,9,soon\n'
SOURCES = {
    "checkins": f"user_id,poi_id,checked_in_at\nann lee,9,2012-04-03T18:00:00Z\n{BROKEN}{OTHERS}",
    "friendships": "user_id,friend_id\nu1,ann lee\nu1,u2\n",
    "base_scores": "user_id,poi_id,score\nann lee,9,1\nu1,9,1\n",
}


@pytest.fixture
def erased(loader):
    for table, content in SOURCES.items():
        loader.text(content, table)
    with loader.store.writing(compact=True) as con, facts.after_edits(con):
        return corrections.erase_person(con, "ann lee")


def test_the_person_leaves_every_table(loader, erased):
    assert {name: rows for name, rows in erased.items() if "." not in name} == {
        "checkins": 1,
        "friendships": 2,
        "base_scores": 1,
        "rejected_rows": 2,
    }
    for schema, table in loader.rows("select schema_name, table_name from duckdb_tables()"):
        cells = loader.rows(f"select columns(*)::varchar from {schema}.{table}")
        assert "ann lee" not in str(cells).replace("ann leeson", "")


def test_the_same_sources_do_not_bring_them_back(loader, erased):
    reports = [loader.text(content, table) for table, content in SOURCES.items()]
    assert [(report.added, report.skipped) for report in reports] == [(0, 3), (0, 1), (0, 1)]
    assert loader.column("select content from rejected_rows") == ["ann leeson\t9\tsoon"]


def test_a_new_checkin_starts_afresh(loader, erased):
    assert loader.text(f"{SOURCES['checkins']}ann lee,9,{datetime.now(UTC)}\n").added == 1
    assert [loader.text(SOURCES[table], table).added for table in ("friendships", "base_scores")] == [1, 1]


@pytest.mark.parametrize("zone", ["UTC", "local"])
def test_a_checkin_dated_tomorrow_does_not_bring_them_back(loader, zone):
    tomorrow = f"{datetime.now(UTC) + timedelta(days=1):%Y-%m-%d %H:%M}"
    log = loader.file(f"user_id,poi_id,checked_in_at,timezone\nann,9,{tomorrow},Asia/Tokyo\nbob,9,{tomorrow},\n")
    friends = loader.file("user_id,friend_id\nann,bob\n")
    loader.load(log, timezone=zone)
    loader.load(friends, "friendships")
    with loader.store.writing() as con, facts.after_edits(con):
        corrections.erase_person(con, "ann")
    assert (loader.load(log, timezone=zone).skipped, loader.load(friends, "friendships").skipped) == (1, 1)
    assert (loader.column("select user_id from checkins"), loader.rows("from friendships")) == (["bob"], [])
