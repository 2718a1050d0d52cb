"""Who is asking, and when."""

import datetime as dt
import shutil

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import mati_db


def test_an_id_is_the_same_as_text_integer_or_float(served):
    expected = served.recommend("42").poi_id.tolist()
    assert served.recommend("42").source[0] == "mati_plus"
    for spelled in (42, 42.0, np.int64(42), np.float32(42)):
        assert served.recommend(spelled).poi_id.tolist() == expected
    assert served.recommend_batch(pd.DataFrame({"user_id": [42.0, None]})).poi_id[:10].tolist() == expected
    assert served.sql("from recommend(42.0)").poi_id.tolist() == expected
    assert served.recommend("042").source[0] == "popular"


def test_a_stranger_gets_the_most_visited_places(served, city):
    visitors = city.checkins.groupby("poi_id").user_id.nunique().sort_values(ascending=False, kind="stable")[:10]
    for stranger in ("nobody", None):
        found = served.recommend(stranger)
        assert list(zip(found.poi_id, found.score, strict=True)) == list(visitors.items())
        assert set(found.source) == {"popular"}


def test_a_batch_survives_a_stranger_and_someone_who_has_been_everywhere(db, city):
    before = db.recommend(7).poi_id.tolist()
    db.load_checkins(city.pois[["poi_id"]].assign(user_id="3", checked_in_at="2025-01-01T12:00Z"))
    lists = db.recommend_batch(["nobody", 3, 7, 7])
    assert lists.groupby("query_id").source.agg(set).to_dict() == {0: {"popular"}, 2: {"mati_plus"}, 3: {"mati_plus"}}
    assert lists.poi_id[lists.query_id == 2].tolist() == before


def test_several_users_are_refused_where_one_is_meant(served):
    for ask in (lambda: served.recommend(["7", "8"]), lambda: served.explain(7, np.array([1, 2]))):
        with pytest.raises(mati_db.QueryError, match="one id"):
            ask()


def test_a_batch_takes_polars_and_arrow(served):
    columns = {"user_id": [7, None], "categories": [["Bar"], None]}
    for kind in (pl.DataFrame, pa.table, lambda columns: pa.table(columns).to_reader()):
        assert served.recommend_batch(kind(columns)).equals(served.recommend_batch(pd.DataFrame(columns)))
    for kind in (pl.Series, pa.array):
        assert served.recommend_batch(kind([7, None])).equals(served.recommend_batch([7, None]))


def test_a_batch_refuses_a_column_that_looks_like_an_argument(served):
    with pytest.raises(mati_db.QueryError, match="category"):
        served.recommend_batch(pd.DataFrame({"user_id": [7], "category": ["Bar"]}))


def test_a_user_who_shares_no_place_gets_nearby_ones_first(loaded_path, city, tmp_path):
    beside = city.pois.iloc[0]
    hut = {"poi_id": "hut", "latitude": beside.latitude + 0.0005, "longitude": beside.longitude}
    db = mati_db.connect(shutil.copy(loaded_path, tmp_path))
    db.load_checkins(pd.DataFrame([{"user_id": "hermit", "checked_in_at": "2024-06-01T12:00Z", **hut}]))
    db.fit()
    for model in ("mati_plus", "ubcf", "usg", "mati"):
        found = db.recommend("hermit", model=model)
        assert len(found) == 10
        assert "hut" not in set(found.poi_id)
        assert (np.hypot(found.latitude - hut["latitude"], found.longitude - hut["longitude"]) < 0.015).all()


@pytest.mark.parametrize("user", [7, None])
def test_the_time_of_day_changes_what_is_offered(served, user):
    morning = served.recommend(user, n=5, visit_time="2026-01-06 07:30")
    night = served.recommend(user, n=5, visit_time="2026-01-09 23:00")
    assert morning.category.isin(["Coffee Shop", "Office"]).sum() >= 4
    assert night.category.isin(["Bar", "Restaurant"]).all()
    assert (night.category == "Bar").sum() >= 4


def test_a_time_with_a_zone_is_converted_to_the_clock_at_the_place(served):
    expected = served.recommend(7, visit_time="2026-01-09 23:00")
    spellings = ["2026-01-10T04:00Z", "2026-01-10 05:00:00+01:00", "2026-01-10 13:00 Asia/Tokyo"]
    for spelled in (*spellings, dt.datetime(2026, 1, 9, 23), pd.Timestamp("2026-01-10 04:00", tz="UTC")):
        pd.testing.assert_frame_equal(served.recommend(7, visit_time=spelled), expected)
    in_tokyo = "set timezone = 'Asia/Tokyo'; from recommend(7, visit_time := timestamptz '2026-01-10 04:00:00Z')"
    pd.testing.assert_frame_equal(served.sql(in_tokyo), expected)
    assert not served.recommend(7, visit_time="2026-01-09 12:00Z").poi_id.equals(expected.poi_id)


@pytest.mark.parametrize("change", ["closed", "closed in SQL", "visited"])
def test_a_change_after_the_fit_shows_in_every_list_at_once(db, change):
    top = db.recommend(7, n=11).poi_id.tolist()
    if change == "closed":
        db.load_pois(pd.DataFrame({"poi_id": top[:1], "is_active": False}))
    elif change == "closed in SQL":
        db.sql("update pois set is_active = false where poi_id = ?", top[:1], write=True)
    else:
        db.load_checkins(pd.DataFrame({"user_id": 7, "poi_id": top[:1], "checked_in_at": "2025-01-01T12:00Z"}))
    stored = db.sql("from recommendations where user_id = '7' order by rank")
    for found in (db.recommend(7), db.recommend_batch([7]), db.sql("from recommend(7)"), stored):
        assert found.poi_id.tolist() == top[1:]
        assert found["rank"].tolist() == list(range(1, 11))
    assert "7" not in set(db.audience(top[0], n=1000).user_id)
    assert db.explain(7, top[0]).status.tolist() == [change.split()[0]]


def test_a_renamed_place_is_listed_under_its_new_name(db):
    db.load_pois(pd.DataFrame({"poi_id": db.recommend(7).poi_id[:1], "name": "Renamed"}))
    assert db.recommend(7).name[0] == db.recommend_batch([7]).name[0] == "Renamed"
