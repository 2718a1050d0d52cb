"""The model of a visit, against a slow reference; and what its training may know."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from reference.fitted import Fitted, load
from reference.samples import random_rows, rows_of
from reference.visits import VisitModel

from mati_db.model import visits
from mati_db.store.statements import statement


@pytest.fixture(scope="module")
def reference(two_aspects):
    return VisitModel(two_aspects)


@pytest.mark.parametrize(
    ("user", "visited"), [(None, "exclude"), ("7", "exclude"), ("7", "include"), ("21", "include")]
)
@pytest.mark.parametrize(("hours_on", "point"), [(None, "3"), (None, "last"), (2, None), (2, "3"), (170, None)])
def test_scores_agree_with_the_reference(two_aspects, reference, user, visited, hours_on, point):
    time, last = reference.trail(user or "7")[-1]
    when, near = hours_on and time + pd.Timedelta(hours=hours_on), last if point == "last" else point
    position = near and tuple(two_aspects.rows.pois.set_index("poi_id").loc[near, ["latitude", "longitude"]])
    listed = two_aspects.db.recommend(user, 40, visit_time=when, near=position, visited=visited)
    expected = [reference.score(user, place, when, near, visited == "include") for place in listed.poi_id]
    assert len(listed) == 40
    assert listed.score.tolist() == pytest.approx(expected, rel=1e-4)


def test_links_count_the_people_who_moved_and_the_visitors_in_common(two_aspects, reference):
    log, moves = two_aspects.log, set()
    for user in log.users:
        steps = pairwise(reference.trail(user))
        moves |= {(user, a, b) for (left, a), (came, b) in steps if a != b and came - left <= pd.Timedelta(hours=12)}
    onward = {pair: link["onward"] for pair, link in reference.links.items() if link["onward"]}
    assert onward == Counter((a, b) for _, a, b in moves) != {}
    rows = two_aspects.db.sql("from place_similarity using sample 300 rows (reservoir, 1)")
    assert len(rows) == 300
    for row in rows.itertuples():
        ours, theirs = log.visitors[row.poi_id], log.visitors[row.neighbour_id]
        shared = sum(len(log.places[user]) ** -0.5 for user in ours & theirs)
        assert row.similarity == pytest.approx(shared / math.sqrt(len(ours) * len(theirs)), abs=1e-4)


@pytest.mark.parametrize(
    ("file", "view"), [("fit/scoring/signals", "pool_signals"), ("serve/visit/visit_signals", "visit_signal_list")]
)
def test_signals_are_declared_in_the_order_of_their_columns(served, file, view):
    columns = pd.Series([statement(file)]).str.findall(r" as x_(\w+)")[0]
    assert served.sql(f"from _fit.{view}").signal.tolist() == columns


def examples_behind_a_fit(folder, rows, monkeypatch):
    """The signals of each held-out visit's nominees, by user and time."""
    found = []

    def keep(copy, examples_of=visits.examples_of):
        keys = copy.sql("select query_id, user_id, checked_in_at from held_out_visits").df()
        query = statement("validation/visit_examples").replace("    is_hit,\n", "    is_hit, poi_id,\n")
        found.append(copy.execute(query, {"share": 1e3}).df().merge(keys))
        return examples_of(copy)

    monkeypatch.setattr(visits, "examples_of", keep)
    # Both fits score pools by the priors, since learnt weights would carry a trace of every hidden visit.
    monkeypatch.setattr("mati_db.model.ranker.PULL", 1e15)
    folder.mkdir()
    with load(folder / "log.duckdb", rows) as db:
        # Validation borrows the cut into slabs from the whole log, so here every slot is a part of its own.
        db.fit(slab_counts={"weekday": 7, "hour": 24}, min_visitors=0, alpha=0.1, beta=0.1, phi=0, psi_range=(0, 1))
    return found[0].set_index(["user_id", "checked_in_at", "poi_id"]).filter(regex="^x_").sort_index()


def test_a_training_visit_s_signals_hold_nothing_from_it_or_after_it(tmp_path, monkeypatch):
    rows = random_rows(seed=8, users=120, places=60)
    checkins = rows.checkins.sort_values("checked_in_at", ignore_index=True)
    before = examples_behind_a_fit(tmp_path / "before", rows, monkeypatch)
    times = before.index.get_level_values("checked_in_at")
    moment = times.sort_values()[len(times) // 2]
    later = checkins.checked_in_at >= moment
    checkins.loc[later, "poi_id"] = np.roll(checkins.poi_id[later].to_numpy(), 7)
    monkeypatch.undo()
    after = examples_behind_a_fit(tmp_path / "after", type(rows)(checkins, rows.pois, rows.friendships), monkeypatch)
    both = before.index.intersection(after.index)
    known = both[both.get_level_values("checked_in_at") <= moment]
    assert moment in known.get_level_values("checked_in_at")
    pd.testing.assert_frame_equal(before.loc[known], after.loc[known])
    assert not before.loc[both.difference(known)].equals(after.loc[both.difference(known)])


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """Places 0 to 3 fill on Friday nights, on Monday nights, at breakfast, and on one day only."""
    rng = np.random.default_rng(0)
    rows = [(user, rng.integers(4, 40), rng.uniform(0, 168 * 20)) for user in range(200) for _ in range(8)]
    for place, hour in enumerate((4 * 24 + 23, 23, 24 + 8)):
        rows += [(rng.integers(200), place, 168 * rng.integers(20) + hour + rng.uniform(0, 1)) for _ in range(150)]
    rows += [(user, 3, 168 * 11 + 12 + rng.uniform(0, 8)) for user in range(150)]
    return Fitted(tmp_path_factory.mktemp("planted"), rows_of(rows)).db


def test_busy_hours_tell_friday_night_from_monday_s(planted):
    hours = planted.sql("from busy_hours")
    assert hours.groupby("poi_id").share.agg(["sum", "size"]).to_numpy() == pytest.approx(np.array([[1, 168]] * 40))
    peaks = hours.loc[hours.groupby("poi_id").share.idxmax()].set_index("poi_id")[["weekday", "hour"]]
    assert peaks.loc[["0", "1", "2"]].to_numpy().tolist() == [[4, 23], [0, 23], [1, 8]]
    firsts = [
        planted.recommend(visit_time=f"2026-01-{when}").poi_id[0] for when in ("09 23:30", "05 23:30", "06 08:30")
    ]
    assert firsts == ["0", "1", "2"]


def test_what_is_rarely_open_or_over_comes_last(planted):
    assert set(planted.recommend(n=40, visit_time="2026-01-06 08:30").poi_id[-3:]) == {"0", "1", "3"}
    assert planted.recommend(n=40).poi_id.iloc[-1] == "3"
    assert "3" not in set(planted.recommend_batch().poi_id)
    assert "rarely_open" in set(planted.explain(None, 0, visit_time="2026-01-06 08:30").signal)
