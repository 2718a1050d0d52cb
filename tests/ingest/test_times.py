"""Spellings of an instant, times without a zone, and local time."""

from zoneinfo import ZoneInfo

import pandas as pd
import pytest

from mati_db import facts
from mati_db.errors import SettingsError


def visits(*times, header="time"):
    return f"user;place;{header}\n" + "".join(f"{user:02};9;{time}\n" for user, time in enumerate(times))


def test_a_mix_of_spellings_gives_the_same_instant(loader):
    spellings = [
        *(f"2012-04-03T18:00:09{zone}" for zone in ("Z", "+00:00", "+0000", "+00", ".000Z", " UTC")),
        *("2012-04-03 14:00:09-04:00", "2012-04-03T23:30:09+0530", "20120403T180009Z", "2012/4/3 18:00:09 GMT"),
        *("Tue Apr 03 18:00:09 +0000 2012", "Tue, 03 Apr 2012 18:00:09 GMT", "April 3, 2012 at 6:00:09 PM UTC"),
        *("1333476009", "1333476009.0", "1333476009000", "1333476009000000"),
    ]
    assert loader.text(visits(*spellings), timezone="Asia/Tokyo").rejected == 0
    assert loader.instants() == ["2012-04-03 18:00:09"] * len(spellings)


def test_times_without_a_zone_need_the_option(loader):
    path = loader.file(visits("2012-04-03 14:00:09"))
    assert "--timezone" in loader.refusal(path)
    assert "--timezone" in loader.refusal(pd.DataFrame({"user": [1], "poi": 9, "time": pd.Timestamp("2012-04-03")}))
    assert "--timezone Mars is unknown" in loader.refusal(path, timezone="Mars")
    assert loader.load(path, timezone="America/New_York").timezone == "America/New_York, by --timezone"
    assert loader.instants() == ["2012-04-03 18:00:09"]


def test_a_header_may_settle_the_zone(loader):
    assert loader.text(visits("2012-04-03 18:00:09", header="utc_time")).timezone == "UTC, by the header"
    assert loader.instants() == ["2012-04-03 18:00:09"]


@pytest.mark.parametrize(
    ("dates", "order", "first"),
    [
        (["03/04/2012", "13/04/2012"], None, "2012-04-03 00:00:00"),
        (["03/04/2012 12:05 AM", "04/13/2012"], None, "2012-03-04 00:05:00"),
        (["3/4/12 18:00", "4/13/12 9:00"], None, "2012-03-04 18:00:00"),
        (["03.04.2012 18:00"], None, "2012-04-03 18:00:00"),
        (["03/04/2012"], "mdy", "2012-03-04 00:00:00"),
        (["13-04-03"], "ymd", "2013-04-03 00:00:00"),
        (["3-Apr-12"], None, "2012-04-03 00:00:00"),
        (["41002.75"], None, "2012-04-03 18:00:00"),
    ],
)
def test_the_order_of_day_and_month(loader, dates, order, first):
    loader.text(visits(*dates), timezone="UTC", date_order=order)
    assert loader.instants()[0] == first


@pytest.mark.parametrize("dates", [["03/04/2012"], ["13/04/2012", "04/13/2012"], ["13-04-03"]])
def test_an_unsettled_order_is_refused(loader, dates):
    assert "--date-order" in loader.refusal(loader.file(visits(*dates)), timezone="UTC")


@pytest.mark.parametrize("unit", ["s", "ms", "us", "ns"])
def test_typed_times_without_a_zone(loader, unit):
    times = pd.to_datetime(["2012-04-03 14:00:09"]).as_unit(unit)
    loader.load(pd.DataFrame({"user": 1, "poi": 9, "time": times}), timezone="America/New_York")
    assert loader.instants() == ["2012-04-03 18:00:09"]


def test_date_and_time_in_two_columns(loader):
    loader.text("user,place,Date,Time\n1,9,2012-04-03,18:00:09\n", timezone="UTC")
    assert loader.instants() == ["2012-04-03 18:00:09"]


def test_los_angeles_on_a_friday_evening(loader):
    loader.text("1\t2024-03-09T03:30Z\t34.05\t-118.24\t9\n")
    assert loader.local_times() == ["2024-03-08 19:30:00"]


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Australia/Lord_Howe", "Europe/London"])
def test_local_time_through_both_clock_changes(loader, zone):
    instants = pd.date_range("2024-01-01", "2025-01-01", freq="30min", tz="UTC")
    loader.load(pd.DataFrame({"user": 1, "poi": 9, "time": instants, "timezone": zone}))
    assert loader.local_times() == [f"{instant:%F %T}" for instant in instants.tz_convert(ZoneInfo(zone))]


def test_local_time_follows_the_best_knowledge_of_the_place(loader):
    def apply_default(zone):
        with loader.store.writing() as con:
            return facts.apply_default_timezone(con, zone)

    loader.text(visits("2012-04-03T12:00:00Z"))
    assert (apply_default(None), loader.local_times()) == (1, [None])
    assert (apply_default("Europe/Paris"), loader.local_times()) == (0, ["2012-04-03 14:00:00"])
    loader.text("user,place,time,offset\n00,9,2012-04-03T12:00:00Z,60\n")
    assert (apply_default("Asia/Tokyo"), loader.local_times()) == (0, ["2012-04-03 13:00:00"])
    loader.text("poi_id,lat,lon\n9,40.75,-73.99\n", "pois")
    assert loader.local_times() == ["2012-04-03 08:00:00"]
    report = loader.text("poi_id,timezone\n9,asia/tokyo\n", "pois")
    assert (report.updated, report.retimed, loader.local_times()) == (1, 1, ["2012-04-03 21:00:00"])
    with pytest.raises(SettingsError, match="default_timezone"):
        apply_default("Mars")


def test_a_load_uses_the_stored_default_zone(loader):
    with loader.store.writing() as con:
        con.execute("""insert into settings values ('default_timezone', '"Europe/Paris"', 'set')""")
    loader.text(visits("2012-04-03T12:00:00Z"))
    assert loader.local_times() == ["2012-04-03 14:00:00"]


def test_wall_clock_times_may_come_before_their_places(loader, other_loader):
    steps = [
        (visits("2012-04-03 14:00:09", "2012-04-03 15:00:00"), "checkins"),
        (visits("2012-04-03T18:00:09Z"), "checkins"),
        ("poi_id,lat,lon\n9,40.75,-73.99\n", "pois"),
    ]
    for each, order in ((loader, steps), (other_loader, steps[::-1])):
        for content, table in order:
            each.text(content, table, timezone="local")
        assert each.instants() == ["2012-04-03 18:00:09", "2012-04-03 19:00:00"]
        assert each.text(*steps[0], timezone="local").added == 0
    assert loader.tables() == other_loader.tables()
