from dataclasses import replace

import pandas as pd
import pytest
from reference.fitted import MODELS, Fitted
from reference.samples import random_rows, rows_of


def with_spare_places(rows):
    """Places that no one has visited, so that a full list exists."""
    spare = pd.DataFrame({"poi_id": [f"new {number}" for number in range(10)], "timezone": "UTC"})
    return replace(rows, pois=pd.concat([rows.pois, spare]))


def all_at_once():
    rows = random_rows(seed=0, users=200, places=60)
    checkins = rows.checkins.assign(checked_in_at=rows.checkins.checked_in_at.min()).drop_duplicates()
    return replace(rows, checkins=checkins)


def without_friends_or_coordinates():
    rows = random_rows(seed=0)
    return replace(rows, pois=rows.pois[["poi_id", "timezone"]], friendships=None)


LOGS = {
    "one row": (lambda: with_spare_places(rows_of([(0, 0, 0)])), ["prior weights", "power law", "one slab"]),
    "twenty rows": (lambda: rows_of([(row % 5, row % 16, 7 * row) for row in range(20)]), ["prior weights"]),
    "one user": (
        lambda: with_spare_places(rows_of([(0, row % 12, 5 * row) for row in range(60)])),
        ["prior weights", "No friendships"],
    ),
    "no friends or coordinates": (without_friends_or_coordinates, ["No friendships", "No place has coordinates"]),
    "one time": (all_at_once, ["validated on the paper split", "hour, so it is one slab", "weekday, so it is one"]),
}


@pytest.fixture(scope="module", params=LOGS)
def case(request):
    return request.param


@pytest.fixture(scope="module")
def fitted(case, tmp_path_factory):
    return Fitted(tmp_path_factory.mktemp("degenerate"), LOGS[case][0]())


def test_every_model_gives_a_full_list_of_unvisited_places(fitted):
    queries = pd.MultiIndex.from_product(
        [["0", "stranger"], MODELS, [None, "2025-01-10 19:00"]], names=["user_id", "model", "visit_time"]
    ).to_frame(index=False)
    rows = fitted.db.recommend_batch(queries, n=10)
    assert rows.groupby("query_id").poi_id.nunique().tolist() == [10] * len(queries)
    assert rows.score.between(0, float("inf"), inclusive="neither").all()
    assert rows.merge(fitted.rows.checkins, on=["user_id", "poi_id"]).empty


def test_explain_accounts_for_the_best_place(fitted):
    best = fitted.db.recommend(0, n=1).iloc[0]
    assert fitted.db.explain(0, best.poi_id).contribution.sum() == pytest.approx(best.score, rel=1e-6, abs=0)


def test_notices_say_what_had_nothing_to_learn_from(fitted, case):
    notices = " ".join(fitted.report.notices)
    assert [part for part in LOGS[case][1] if part not in notices] == []


def test_a_sound_log_raises_no_notice(two_aspects):
    assert two_aspects.report.notices == []
