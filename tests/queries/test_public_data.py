import pytest

import mati_db

MORNING = "Coffee|Breakfast|Café|Bagel|Donut|Bakery|Diner"


@pytest.fixture(scope="module")
def phoenix(public_data, tmp_path_factory):
    db = mati_db.connect(tmp_path_factory.mktemp("phoenix") / "phoenix.duckdb")
    db.load_checkins(public_data / "foursquare-phoenix/checkins.csv.gz", "poi_id=POI_id,checked_in_at=TimeStamp")
    db.fit()
    return db


def test_breakfast_places_fill_morning_lists_and_bars_night_lists(phoenix):
    morning, night = (phoenix.recommend_batch(visit_time=f"2026-01-{when}") for when in ("06 07:30", "09 23:00"))
    breakfasts, bars = (
        [rows.category.str.contains(kind).mean() for rows in (morning, night)]
        for kind in (MORNING, "Bar|Pub|Nightclub")
    )
    assert breakfasts[0] > 3 * breakfasts[1]
    assert bars[1] > 3 * bars[0]
