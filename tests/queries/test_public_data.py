import pytest

import mati_db

MORNING = "Coffee|Breakfast|Café|Bagel|Donut|Bakery|Diner"
NIGHT = "Bar$|Pub|Nightclub|Lounge|Music|Brewery"


@pytest.fixture(scope="module")
def phoenix(public_data, tmp_path_factory):
    db = mati_db.connect(tmp_path_factory.mktemp("phoenix") / "phoenix.duckdb")
    db.load_checkins(public_data / "foursquare-phoenix/checkins.csv.gz", "poi_id=POI_id,checked_in_at=TimeStamp")
    db.fit()
    return db


def test_bars_and_breakfast_places_follow_the_clock(phoenix):
    morning, night = (phoenix.recommend_batch(visit_time=f"2026-01-{when}") for when in ("06 07:30", "09 23:00"))
    assert morning.category.str.contains(MORNING).mean() > night.category.str.contains(MORNING).mean()
    assert night.category.str.contains(NIGHT).mean() > 3 * morning.category.str.contains(NIGHT).mean()
