import math

import duckdb
import numpy as np
import pandas as pd
import pytest

from mati_db.evaluation.experiment import summarise
from mati_db.evaluation.holdout import LENGTHS, paired_interval, user_metrics
from mati_db.store import Pipeline

# User: their number of training places, their hidden places, and their list.
USERS = {
    "ann": (4, "a", "abcdefghij"),
    "bob": (5, "bgxyzuv", "abcdefghij"),
    "cat": (14, "z", "klmno"),
    "dan": (15, "a", ""),
}
LISTS = pd.DataFrame(
    [
        (user, rank, place, n)
        for user, (_, _, listed) in USERS.items()
        for n in LENGTHS
        for rank, place in enumerate(listed[:n], 1)
    ],
    columns=["user_id", "rank", "poi_id", "n"],
)


@pytest.fixture(scope="module")
def by_user():
    rows = [(user, places, place, len(hidden)) for user, (places, hidden, _) in USERS.items() for place in hidden]
    with duckdb.connect() as con:
        con.execute("create schema _fit")
        Pipeline(con).make("helpers", "formulas")
        con.register("truth", pd.DataFrame(rows, columns=["user_id", "places", "poi_id", "hidden"]))
        return user_metrics(con, LISTS)


def ideal(hits):
    return sum(1 / math.log2(rank + 1) for rank in range(1, hits + 1))


@pytest.mark.parametrize(
    ("user", "n", "expected"),
    [
        pytest.param("ann", 10, [0.1, 1, 2 / 11, 1, 0], id="one hidden place, found"),
        pytest.param("ann", 20, [0.05, 1, 2 / 21, 1, 0], id="a short list"),
        pytest.param("bob", 5, [0.2, 1 / 7, 1 / 6, 1 / math.log2(3) / ideal(5), 0], id="more hidden than listed"),
        pytest.param("bob", 10, [0.2, 2 / 7, 4 / 17, (1 / math.log2(3) + 1 / 3) / ideal(7), 0], id="two hits"),
        pytest.param("cat", 10, [0, 0, 0, 0, 1], id="no hit"),
        pytest.param("dan", 10, [0, 0, 0, 0, 1], id="no list"),
    ],
)
def test_metrics_match_worked_values(by_user, user, n, expected):
    row = by_user.set_index(["user_id", "n"]).loc[user, n]
    assert row[["precision", "recall", "f1", "ndcg", "failure_rate"]].tolist() == pytest.approx(expected)


def test_a_summary_averages_over_users_and_over_each_segment(by_user):
    rows = summarise(by_user, by_user.assign(f1=by_user.f1 - 0.25), LISTS, catalogue=30).query("n == 10")
    assert rows.segment.tolist() == ["all", "1-4 places", "5-14 places", "15+ places"]
    assert rows.users.tolist() == [4, 1, 2, 1]
    assert rows.f1.tolist() == pytest.approx([(2 / 11 + 4 / 17) / 4, 2 / 11, 2 / 17, 0])
    assert rows.failure_rate.tolist() == [0.5, 0, 0.5, 1]
    assert rows.coverage.tolist() == pytest.approx([15 / 30, 10 / 30, 15 / 30, 0])
    assert rows.top_place_share.tolist() == [0.5, 1, 0.5, 0]
    assert rows.filter(like="f1_vs_usg").to_numpy() == pytest.approx(np.full((4, 3), 0.25))


def test_the_interval_spans_about_two_standard_errors_each_way():
    differences = pd.Series(np.random.default_rng(1).normal(0.3, 2, 400))
    middle, low, high = paired_interval(differences)
    assert middle == pytest.approx(differences.mean())
    assert [middle - low, high - middle] == pytest.approx([1.96 * differences.sem()] * 2, rel=0.12)
