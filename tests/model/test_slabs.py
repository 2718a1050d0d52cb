from collections import Counter

import numpy as np
import pytest
from reference import slabs as reference

from mati_db.model import slabs

HOURS = slabs.Aspect("hour", 9, [str(hour) for hour in range(24)], "h")


@pytest.fixture(params=["two_aspects", "three_aspects", "few_neighbours"])
def fitted(request):
    return request.getfixturevalue(request.param)


def groups_of(parts):
    return {frozenset(np.flatnonzero(np.asarray(parts) == part).tolist()) for part in set(parts)}


def test_slot_similarity_is_the_mean_over_users_active_in_both(fitted):
    for aspect, rows in fitted.db.sql("from slot_similarity where slot_a <> slot_b").groupby("aspect"):
        expected = reference.slot_similarity(fitted.log, aspect, fitted.settings.get("similarity", "cosine"))
        assert not rows.is_imputed.all()
        for row in rows.itertuples():
            similarity, support = expected.get(tuple(sorted((row.slot_a, row.slot_b))), (None, 0))
            assert (row.support, row.is_imputed) == (support, support < 5)
            assert row.is_imputed or row.similarity == pytest.approx(similarity, abs=1e-8)


@pytest.mark.parametrize(("aspect", "count"), [("weekday", 4), ("hour", 9)])
def test_slots_are_grouped_by_complete_linkage(exact, aspect, count):
    pairs = exact.db.sql("from slot_similarity where aspect = ?", [aspect])
    parts = exact.db.sql("from slots where aspect = ? order by slot", [aspect]).part
    similarity = pairs.set_index(["slot_a", "slot_b"]).similarity.to_dict()
    assert groups_of(parts) == reference.complete_linkage(
        range(len(parts)), similarity, count, on_a_ring=aspect == "hour"
    )


@pytest.mark.parametrize("threshold", [0.1, 0.4, 0.7, 1.0])
def test_a_threshold_stops_merging_below_that_similarity(threshold):
    upper = np.triu(np.random.default_rng(0).random((24, 24)), 1)
    similarity = upper + upper.T + np.eye(24)
    expected = reference.complete_linkage(range(24), similarity, threshold=threshold, on_a_ring=True)
    assert groups_of(slabs.cluster(similarity, None, threshold, HOURS)) == expected


def test_a_slab_is_one_part_of_each_aspect(two_aspects, three_aspects):
    for fitted, count in ((two_aspects, 4 * 9), (three_aspects, 4 * 9 * 2)):
        rows = fitted.db.sql("from slabs order by slab_id")
        assert rows.slab_id.tolist() == list(range(count))
        assert rows.label.is_unique


def test_utp_counts_counts_checkins_by_user_slab_and_place(fitted):
    found = fitted.db.sql("from utp_counts").set_index(["user_id", "slab_id", "poi_id"]).checkins.to_dict()
    assert found == Counter((user, fitted.slab_of(time), place) for user, place, time in fitted.log.checkins)


def test_the_fill_recovers_a_low_rank_matrix():
    rng = np.random.default_rng(0)
    factors = rng.uniform(0.1, 0.5, (24, 2))
    planted = factors @ factors.T
    np.fill_diagonal(planted, 1)
    missing = np.triu(rng.random((24, 24)) < 0.25, 1)
    missing |= missing.T
    filled = slabs.fill_in(np.where(missing, 0, planted), ~missing)
    assert (filled[~missing] == planted[~missing]).all()
    assert np.abs(filled - planted)[missing].mean() < 0.05 * planted[missing].std()


@pytest.mark.parametrize(
    ("hours", "label"), [([7, 8, 9, 12], "7–9,12h"), ([0, 1, 5, 23], "5,23–1h"), (list(range(24)), "")]
)
def test_a_label_names_runs_of_slots(hours, label):
    assert slabs.label(HOURS, hours) == label
