import json

import numpy as np
import pytest
from reference.fitted import load
from reference.samples import random_rows, rows_of

from mati_db import InputError


@pytest.fixture(scope="module")
def ablated(tmp_path_factory):
    """Everyone starts at one place, then goes where their friend has been. Nothing else tells where."""
    rng = np.random.default_rng(0)
    leaders, followers = range(20), range(20, 320)
    haunts = [rng.choice(range(1, 60), 3, replace=False) for _ in leaders]
    visits = [(user, 0, 24) for user in (*leaders, *followers)]
    visits += [(leader, place, 0) for leader in leaders for place in haunts[leader]]
    visits += [(user, rng.choice(haunts[user % 20]), rng.uniform(100, 3000)) for user in followers]
    rows = rows_of(visits, friends=[(user, user % 20) for user in followers])
    with load(tmp_path_factory.mktemp("ablated") / "log.duckdb", rows) as db:
        yield db, db.ablate(alpha=0.1, beta=0.1, phi=0, psi_range=(0, 1)).set_index("without")


def test_each_change_is_from_the_whole_model(ablated):
    _, rows = ablated
    assert rows.index[0] == "nothing"
    assert rows.change.tolist() == pytest.approx((rows.ndcg - rows.ndcg["nothing"]).tolist())
    assert rows.change.between(rows.change_low, rows.change_high).all()


def test_dropping_the_planted_signal_costs_the_most(ablated):
    _, rows = ablated
    assert rows.change.idxmin() == "friends"
    assert rows.change_high["friends"] < 0


def test_results_are_stored_and_no_model_is_published(ablated):
    db, rows = ablated
    details = json.loads(db.sql("select details from runs where kind = 'ablate'").details.item())
    assert [row["without"] for row in details["results"]] == rows.index.tolist()
    assert not db.status()["fitted"]


def test_a_log_too_small_for_the_ranker_is_refused(tmp_path):
    with load(tmp_path / "log.duckdb", random_rows(seed=0, users=10)) as db, pytest.raises(InputError, match="ablate"):
        db.ablate()
