"""The controls that a guide or a campaign needs."""

import inspect
import json
from datetime import UTC, datetime

import duckdb
import pandas as pd
import pytest
from reference.fitted import MODELS

import mati_db
from mati_db.settings import Settings


@pytest.mark.parametrize("spelled", ["Zoos, Family", "Family > Zoos", ["Zoos", "Family"], "['Zoos', 'Family']"])
@pytest.mark.parametrize("form", ["frame", "parquet", "jsonl"])
def test_a_filter_matches_any_category_at_any_level(db, tmp_path, spelled, form):
    rows = pd.DataFrame({"poi_id": ["zoo"], "category": [spelled]})
    if form != "frame":
        rows.to_parquet(tmp_path / "parquet")
        rows.to_json(tmp_path / "jsonl", orient="records", lines=True)
    db.load_pois(rows if form == "frame" else tmp_path / form)
    queries = pd.DataFrame({"user_id": 7, "categories": [["zoos"], ["FAMILY"], ["Zoo"], ["Zoos", "Family"]]})
    found = db.recommend_batch(queries)
    assert (found.query_id.tolist(), set(found.category) <= {"Zoos, Family", "Family > Zoos"}) == ([0, 1, 3], True)
    assert "zoo" not in set(db.recommend(7, 500, exclude_categories="family").poi_id)


def test_a_private_category_hides_a_place_that_has_others_too(db):
    top = db.recommend(7).poi_id[0]
    db.load_pois(pd.DataFrame({"poi_id": [top], "other_categories": "Residence > Home (private)"}))
    assert top not in set(db.recommend(7).poi_id)


@pytest.mark.parametrize(
    ("rule", "open_at", "shut_at", "is_counted"),
    [
        ("Mo-Fr 09:00-17:30", ["05 09:00", "09 17:29"], ["05 08:59", "09 17:30", "10 12:00"], False),
        ("Fr,Su 20:00-03:00", ["09 23:00", "10 02:59", "12 01:00"], ["09 01:00", "10 03:00"], False),
        ("24/7", ["05 00:00", "11 23:59"], [], False),
        ("off", [], ["05 12:00"], False),
        ("Mo-Sa 10:00-18:00; PH off", ["05 12:00"], ["11 12:00"], True),
        ("Mo-Fr 10:00-18:00; PH 20:00-22:00", ["05 21:00"], [], True),
        ("Jun-Aug 10:00-18:00", ["05 12:00"], [], True),
        ("sunrise-sunset", ["05 05:00"], [], True),
        ("when Bob is in", ["05 05:00"], [], True),
    ],
)
def test_a_place_known_to_be_shut_is_left_out(db, rule, open_at, shut_at, is_counted):
    report = db.load_pois(pd.DataFrame({"poi_id": ["0"], "opening_hours": rule}))
    assert any("opening hours" in notice for notice in report.notices) == is_counted
    times = [None, *(f"2026-01-{when}" for when in open_at + shut_at)]
    for model in ("mati_plus", "usg"):
        found = db.recommend_batch(pd.DataFrame({"user_id": None, "visit_time": times}), model=model, only_pois="0")
        assert found.query_id.tolist() == list(range(1 + len(open_at)))


def test_stated_hours_overrule_inferred_ones_and_an_edit_counts_at_once(db):
    night = "2026-01-06 03:00"
    last = db.recommend(None, 500, visit_time=night).poi_id.iloc[-1]
    assert "rarely_open" in set(db.explain(None, last, visit_time=night).signal)
    db.sql("update pois set opening_hours = '24/7' where poi_id = ?", [last], write=True)
    assert "rarely_open" not in set(db.explain(None, last, visit_time=night).signal)


@pytest.mark.parametrize("model", MODELS)
def test_novelty_spreads_the_lists(served, city, model):
    visitors = city.checkins.groupby("poi_id").user_id.nunique()
    fame = [served.recommend_batch(range(60), model=model, novelty=x).poi_id.map(visitors).mean() for x in (0, 0.5, 1)]
    assert fame[0] >= fame[1] > fame[2]


def test_a_campaign_is_one_call(served, city):
    place, log = "0", city.checkins
    guests = set(log.user_id[log.poi_id == place])
    active = set(log.user_id[log.checked_in_at >= log.checked_in_at.max() - pd.Timedelta(days=10)])
    assert set(served.audience(place, 1000, visited="only", active_days=10).user_id) == guests & active != guests
    everyone = served.audience(place, 1000)
    assert set(everyone.user_id) == set(log.user_id) - guests
    assert (set(everyone.source), everyone.score.is_unique, everyone.score.min() > 1e-6) == ({"mati_plus"}, True, True)
    spot = city.pois.iloc[0]
    local = served.audience(place, 1000, near=(spot.latitude, spot.longitude), radius_km=1.5)
    assert 0 < len(local) < len(everyone) / 2
    assert local.score.tolist() == everyone.score[everyone.user_id.isin(local.user_id)].tolist()
    with pytest.raises(mati_db.QueryError, match="active_days"):
        served.audience(place, active_days=-1)


def test_a_batch_passes_the_caller_s_columns_through(served):
    queries = pd.DataFrame({"user_id": [7, 8, 7], "email": ["a", "b", "c"], "name": ["x", "y", "z"]}, index=[5, 3, 1])
    found = served.recommend_batch(queries, n=2)
    assert found[["query_id", "email", "query_name"]].to_numpy().tolist()[::2] == [
        [0, "a", "x"],
        [1, "b", "y"],
        [2, "c", "z"],
    ]
    assert found.poi_id[:2].tolist() == found.poi_id[4:].tolist()
    for mistyped in ("visit_tme", "Novelty", "latitude", "exclude_poi"):
        with pytest.raises(mati_db.QueryError, match=mistyped):
            served.recommend_batch(queries.assign(**{mistyped: 1}))


def test_exports_and_jobs_take_the_filters(db, tmp_path):
    db.export(tmp_path / "direct.parquet", n=3, exclude_categories="Bar", max_per_category=1)
    (tmp_path / "job.toml").write_text(
        '[[exports]]\npath = "job.parquet"\nn = 3\nexclude_categories = ["Bar"]\nmax_per_category = 1'
    )
    db.recompute(tmp_path / "job.toml")
    direct, job = (duckdb.read_parquet(str(tmp_path / f"{name}.parquet")).df() for name in ("direct", "job"))
    assert direct.equals(job)
    assert ("Bar" in set(job.category), job.groupby("user_id").category.nunique().min(), job.columns[-1]) == (
        False,
        3,
        "longitude",
    )


def test_now_is_the_present_instant(db):
    today = datetime.now(UTC)
    days = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"]
    around = ",".join(days[(today.weekday() + step) % 7] for step in (0, 1))
    rules = {"poi_id": ["open", "shut"], "opening_hours": [f"{around} 00:00-24:00", f"24/7; {around} off"]}
    db.load_pois(pd.DataFrame(rules).assign(timezone="UTC"))
    assert db.recommend(7, visit_time="now", only_pois=["open", "shut"]).poi_id.tolist() == ["open"]


def test_a_lateral_join_gives_each_row_its_own_list(served):
    asked = [(7, "2026-01-09 23:00", 40.74), (8, None, None), (None, "2026-01-06 08:00Z", 40.72)]
    rows = ", ".join(f"({number}, {json.dumps(row)[1:-1]})" for number, row in enumerate(asked)).replace('"', "'")
    found = served.sql(f"""
        select k, poi_id from (values {rows}) as mine (k, u, t, y),
            recommend(u, n := 3, visit_time := t, near_lat := y, near_lon := y * 0 - 73.99)
        order by k, rank
    """)
    expected = [served.recommend(user, 3, visit_time=time, near=y and (y, -73.99)) for user, time, y in asked]
    assert found.poi_id.tolist() == pd.concat(expected).poi_id.tolist()


def test_help_and_repr_say_what_there_is(served, loaded_path):
    assert set(inspect.signature(served.fit).parameters) == {*Settings.model_fields, "scheduler"}
    assert list(inspect.signature(served.recommend).parameters)[:4] == ["user", "n", "model", "visit_time"]
    assert "300 users, 250 places; fitted 20" in repr(served)
    assert repr(mati_db.connect(loaded_path, read_only=True)).endswith("not fitted>")
