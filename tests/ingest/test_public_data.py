"""Published files, as they come."""

import pytest


def test_gowalla(loader, public_data):
    raw = public_data / "gowalla-nyc/raw"
    checkins = loader.load(raw / "checkins.tsv.gz")
    assert (checkins.read, checkins.added, checkins.rejected) == (138_957, 138_951, 0)
    assert loader.load(public_data / "gowalla-nyc/checkins.parquet").added == 0
    assert loader.load(raw / "friendships.tsv", "friendships").added == 15_021
    places = loader.load(raw / "pois.tsv", "pois")
    assert (places.read, places.rejected) == (30_366, 0)
    names = {line.split("\t")[1].strip() for line in (raw / "pois.tsv").read_text(encoding="utf-8").splitlines()}
    quoted = {name for name in names if '"' in name}
    assert set(loader.column("""select name from pois where contains(name, '"')""")) == quoted


def test_foursquare_phoenix_has_several_candidates(loader, public_data):
    path = public_data / "foursquare-phoenix/checkins.csv.gz"
    message = loader.refusal(path)
    assert "Location_id or POI_id" in message
    assert "TimeStamp or Local_sg_time" in message
    assert "--columns poi_id=POI_id,checked_in_at=TimeStamp" in message
    report = loader.load(path, columns="poi_id=POI_id,checked_in_at=TimeStamp")
    assert (report.read, report.rejected) == (22_619, 0)
    assert (report.columns["category"], report.columns["utc_offset_minutes"]) == ("Category", "Zone")


@pytest.mark.parametrize(
    ("name", "zone"),
    [
        ("longitude-first.txt", "Asia/Tokyo"),
        ("offset-without-colon.csv", "America/Chicago"),
        ("utc-and-offset.csv", "America/New_York"),
        ("dates-only.txt", None),
    ],
)
def test_forms_that_need_no_option(loader, public_data, name, zone):
    assert loader.load(public_data / "forms" / name).rejected == 0
    assert loader.column("select mode(timezone) from pois") == [zone]


def test_swapped_headers(loader, public_data):
    path, ids = public_data / "forms/swapped-headers.csv", "user_id=ObjectID,poi_id=poi1"
    assert f"--columns {ids},latitude=Lon,longitude=Lat" in loader.refusal(path, columns=ids, timezone="UTC")
    assert loader.load(path, columns=f"{ids},latitude=Lon,longitude=Lat", timezone="UTC").rejected == 0
    assert loader.column("select mode(timezone) from pois") == ["America/Chicago"]


def test_photo_visits(loader, public_data):
    visits = public_data / "forms/photo-visits.csv"
    assert "startTime or endTime" in loader.refusal(visits)
    loader.load(visits, columns="checked_in_at=startTime")
    loader.load(public_data / "forms/photo-places.csv", "pois")
    assert loader.rows("select distinct timezone, category is not null from pois") == [("Europe/London", True)]
