import duckdb
import pytest
from reference.fitted import MODELS

import mati_db


def test_usg_reaches_its_published_precision_on_yelp(public_data, tmp_path):
    folder = public_data / "yelp-capri"
    hidden = duckdb.read_parquet(str(folder / "test.parquet")).distinct().df()
    with mati_db.connect(tmp_path / "yelp.duckdb") as db:
        db.load_checkins(folder / "checkins.parquet")
        db.load_friendships(folder / "friendships.parquet")
        db.fit(min_visitors=0, neighbours=0, alpha=0.1, beta=0.1)
        lists = db.recommend_batch(hidden.user_id.unique(), n=10, model="usg")
    precision = len(lists.merge(hidden, on=["user_id", "poi_id"])) / 10 / hidden.user_id.nunique()
    assert precision == pytest.approx(0.0297, rel=0.03)


def test_a_log_of_dates_without_hours_gives_working_models(public_data, tmp_path):
    with mati_db.connect(tmp_path / "dates.duckdb") as db:
        db.load_checkins(public_data / "forms/dates-only.txt")
        notices = db.fit(min_visitors=0, default_timezone="UTC").notices
        assert [len(db.recommend(0, model=model)) for model in MODELS] == [10] * len(MODELS)
    assert any("hour, so it is one slab" in notice for notice in notices)
