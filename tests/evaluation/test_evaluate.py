import json
from dataclasses import dataclass

import pandas as pd
import pytest
from reference.fitted import MODELS, Fitted, by_user, load
from reference.metrics import metrics
from reference.samples import Rows, random_rows

from mati_db import InputError, SettingsError

SETTINGS = {"alpha": 0.3, "beta": 0.2, "phi": 0.5, "psi_range": (0, 1)}


@dataclass
class Evaluated:
    fitted: Fitted
    before: dict
    results: pd.DataFrame


def served_state(db):
    names = ("checkins", "settings", "pool_scores", "em_source_weights", "ranker_weights", "slots")
    return {name: db.sql(f"from {name} order by all") for name in names}


def unzoned(rows):
    return Rows(rows.checkins, rows.pois[["poi_id"]], rows.friendships)


@pytest.fixture(scope="module")
def evaluated(tmp_path_factory):
    """Served in one default zone, and judged in another."""
    rows = unzoned(random_rows(seed=7, users=80, places=80))
    fitted = Fitted(tmp_path_factory.mktemp("evaluated"), rows, default_timezone="UTC", **SETTINGS)
    return Evaluated(fitted, served_state(fitted.db), fitted.db.evaluate(default_timezone="Asia/Tokyo"))


@pytest.fixture(scope="module")
def by_hand(evaluated, tmp_path_factory):
    """The same experiment through the public API: a fit on the earlier rows, and the later first visits."""
    rows = evaluated.fitted.rows
    is_early = rows.checkins.checked_in_at < rows.checkins.checked_in_at.quantile(0.8, interpolation="lower")
    early, late = rows.checkins[is_early], rows.checkins[~is_early].sort_values("checked_in_at")
    training = Rows(early, rows.pois[rows.pois.poi_id.isin(early.poi_id)], rows.friendships)
    fitted = Fitted(tmp_path_factory.mktemp("by_hand"), training, default_timezone="Asia/Tokyo", **SETTINGS)
    firsts = pd.concat([early, late]).drop_duplicates(["user_id", "poi_id"])
    return fitted.db, firsts[firsts.index.isin(late.index) & firsts.user_id.isin(early.user_id)]


def test_there_is_a_row_for_each_model_segment_and_length(evaluated):
    rows = evaluated.results.set_index(["model", "n", "segment"]).users.unstack()
    assert set(rows.index) == {(model, n) for model in MODELS for n in (5, 10, 20)}
    assert (rows.pop("all") == rows.sum(axis=1)).all()


@pytest.mark.parametrize("model", MODELS)
def test_results_match_the_experiment_done_through_the_api(evaluated, by_hand, model):
    db, truth = by_hand
    hidden = truth.groupby("user_id").poi_id.agg(set)
    lists = by_user(db.recommend_batch(list(hidden.index), 5, model), "rank")
    expected = pd.DataFrame(metrics(list(lists[user]), places, 5) for user, places in hidden.items()).mean()
    found = evaluated.results.set_index(["model", "segment", "n"]).loc[model, "all", 5]
    assert found.users == len(hidden)
    assert found[expected.index].tolist() == pytest.approx(expected.tolist())


def test_time_lift_compares_each_hidden_visit_with_and_without_its_local_time(evaluated, by_hand):
    db, truth = by_hand
    gains = []
    for times in (truth.checked_in_at.dt.tz_convert("Asia/Tokyo").dt.tz_localize(None), None):
        lists = db.recommend_batch(truth[["user_id"]].assign(visit_time=times), 10, "usg").groupby("query_id").poi_id
        ranked = zip(lists.agg(list), truth.poi_id, strict=True)
        gains.append(sum(metrics(listed, {place}, 10)["ndcg"] for listed, place in ranked))
    found = evaluated.results.set_index(["model", "segment", "n"]).time_lift["usg", "all", 10]
    assert found == pytest.approx(gains[0] / gains[1])


def test_differences_are_from_usg_and_lie_inside_their_intervals(evaluated):
    rows = evaluated.results.set_index(["segment", "n"])
    for metric in ("f1", "ndcg"):
        baseline = rows[rows.model == "usg"][metric].reindex(rows.index)
        assert rows[f"{metric}_vs_usg"].tolist() == pytest.approx((rows[metric] - baseline).tolist())
        assert rows[f"{metric}_vs_usg"].between(rows[f"{metric}_vs_usg_low"], rows[f"{metric}_vs_usg_high"]).all()


def test_the_served_model_is_left_alone(evaluated):
    for name, table in served_state(evaluated.fitted.db).items():
        pd.testing.assert_frame_equal(table, evaluated.before[name], check_exact=True)


def test_results_are_stored_under_their_run(evaluated):
    db = evaluated.fitted.db
    stored = db.sql("select evaluations.* from evaluations join runs using (run_id) where kind = 'evaluate'")
    pd.testing.assert_frame_equal(stored[evaluated.results.columns], evaluated.results, check_dtype=False)
    details = json.loads(db.sql("select details from runs where kind = 'evaluate'").details.item())
    assert details["fit"]["phi"] == SETTINGS["phi"]


def test_a_log_with_nothing_to_hide_is_refused(tmp_path):
    rows = random_rows(seed=0, users=3)
    with load(tmp_path / "log.duckdb", Rows(rows.checkins[:1], rows.pois)) as db:
        for protocol in ("future", "paper"):
            with pytest.raises(InputError, match="no visit to hide"):
                db.evaluate(protocol)


def test_an_unknown_protocol_is_named(evaluated):
    with pytest.raises(SettingsError, match="protocol past is unknown"):
        evaluated.fitted.db.evaluate("past")
