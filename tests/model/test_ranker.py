import math

import numpy as np
import pandas as pd
import pytest

from mati_db.model import ranker

SIGNALS = ["first", "second", "noise"]


def planted_examples(weights, slopes, pools, size=20):
    """Each pool's one hit is drawn from the softmax of its weighted signals."""
    rng = np.random.default_rng(0)
    values, activity = rng.normal(size=(pools, size, len(weights))), rng.normal(size=pools)
    linear = np.einsum("pcs,ps->pc", values, weights + activity[:, None] * slopes)
    hit = (linear + rng.gumbel(size=linear.shape)).argmax(axis=1)
    rows = pd.DataFrame(values.reshape(-1, len(weights)), columns=SIGNALS).add_prefix("x_")
    return rows.assign(
        pool=np.repeat(np.arange(pools), size),
        activity=np.repeat(activity, size),
        hidden=1,
        is_hit=(hit[:, None] == np.arange(size)).ravel(),
    )


def test_planted_weights_and_slopes_are_recovered():
    weights, slopes = np.array([1.2, -0.7, 0]), np.array([0, 0.4, 0])
    rows = ranker.weight_rows(SIGNALS, ranker.learn(planted_examples(weights, slopes, pools=5000), SIGNALS))
    assert rows.weight.to_numpy() == pytest.approx(weights, abs=0.06)
    assert rows.activity_slope.to_numpy() == pytest.approx(slopes, abs=0.06)


def test_a_signal_that_never_varies_keeps_its_prior_weight():
    examples = planted_examples(np.ones(3), np.zeros(3), pools=200).assign(x_friends=0.0)
    signals = [*SIGNALS, "friends"]
    learnt = ranker.weight_rows(signals, ranker.learn(examples, signals))
    assert learnt.weight.iloc[-1] == ranker.weight_rows(["friends"]).weight.iloc[0]


@pytest.mark.parametrize("user", ["0", "7"])
def test_a_score_is_the_exponential_of_its_summed_log_lifts(two_aspects, user):
    listed = two_aspects.db.recommend(user, 30, "mati_plus")
    for row in listed.iloc[[0, -1]].itertuples():
        parts = two_aspects.db.explain(user, row.poi_id, "mati_plus")
        assert math.exp(parts.log_lift.sum()) == pytest.approx(row.score, rel=1e-4)
        assert parts.contribution.sum() == pytest.approx(row.score)
