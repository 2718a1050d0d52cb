"""What every model promises."""

import numpy as np
import pandas as pd
import pytest

MODELS = ["popular", "ubcf", "usg", "ubcft", "usgt", "mati", "mati_plus"]
COLUMNS = ["user_id", "rank", "poi_id", "score", "source", "name", "category", "latitude", "longitude", "distance_km"]
FRIDAY_NIGHT = "2026-01-09 23:00"

pytestmark = pytest.mark.parametrize("model", MODELS)


def test_everyone_gets_a_full_ordered_list_of_new_places(served, city, model):
    lists = served.recommend_batch(model=model)
    assert list(lists.columns) == [*COLUMNS, "query_id"]
    assert set(lists.user_id) == set(city.checkins.user_id)
    assert lists.merge(city.checkins).empty
    assert np.isfinite(lists.score).all()
    assert set(lists.source) <= {model, "popular"}
    for _, rows in lists.groupby("user_id"):
        assert rows["rank"].tolist() == list(range(1, 11))
        assert rows.poi_id.is_unique
        assert rows.score.is_monotonic_decreasing


@pytest.mark.parametrize("context", [{}, {"visit_time": FRIDAY_NIGHT, "near": (40.74, -73.99), "radius_km": 4}])
def test_one_query_a_batch_and_the_sql_macro_agree(served, model, context):
    one = served.recommend(7, model=model, **context)
    batch = served.recommend_batch([3, 7], model=model, **context)
    macro = served.sql(
        "from recommend(7, model := ?, visit_time := ?, near_lat := ?, near_lon := ?, radius_km := ?)",
        [model, context.get("visit_time"), *context.get("near", (None, None)), context.get("radius_km")],
    )
    assert len(one) == 10
    pd.testing.assert_frame_equal(one, macro)
    pd.testing.assert_frame_equal(one, batch[batch.query_id == 1][COLUMNS].reset_index(drop=True))


def test_a_long_list_reaches_past_the_pool_and_starts_with_the_short_one(served, city, model):
    unvisited = len(city.pois) - city.checkins.poi_id[city.checkins.user_id == "7"].nunique()
    whole = served.recommend(7, n=500, model=model)
    assert len(whole) == whole.poi_id.nunique() == unvisited
    assert whole.source.iloc[-1] == ("mati_plus" if model == "mati_plus" else "popular")
    assert whole.score.is_monotonic_decreasing
    if model not in ("usgt", "ubcft"):
        assert served.recommend(7, n=5, model=model).poi_id.tolist() == whole.poi_id[:5].tolist()


def test_filters_leave_scores_alone(served, model):
    context = {"model": model, "visit_time": FRIDAY_NIGHT, "near": (40.74, -73.99)}
    whole = served.recommend(7, n=500, **context).set_index("poi_id").score
    parks = served.recommend(7, n=30, categories="Park", radius_km=8, **context)
    assert len(parks) > 10
    assert parks.score.tolist() == whole[parks.poi_id].tolist()


def test_an_explanation_is_of_the_listed_score(served, model):
    listed = served.recommend(7, n=500, model=model, visit_time=FRIDAY_NIGHT)
    for row in listed.iloc[[0, -1]].itertuples():
        reasons = served.explain(7, row.poi_id, model, FRIDAY_NIGHT)
        assert (reasons.score == row.score).all()
        assert reasons.signal.is_unique


def test_an_audience_is_the_users_for_whom_the_place_scores_highest(served, model):
    place = served.recommend(7).poi_id[0]
    scores = served.recommend_batch(model=model, only_pois=[place], visit_time=FRIDAY_NIGHT)
    best = scores.sort_values(["score", "user_id"], ascending=[False, True])[:12]
    audience = served.audience(place, n=12, visit_time=FRIDAY_NIGHT, model=model)
    assert audience.user_id.tolist() == best.user_id.tolist()
    assert audience.score.tolist() == best.score.tolist()
    assert audience["rank"].tolist() == list(range(1, 13))
