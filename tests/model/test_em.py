import numpy as np
import pandas as pd
import pytest
from reference import em as reference
from reference.fitted import SOURCES, Fitted
from reference.samples import random_rows
from scipy.sparse import csr_array

from mati_db.model import em

SHARES = [f"{source}_share" for source in SOURCES]


def after_steps(monkeypatch, steps, fit, *arguments):
    monkeypatch.setattr(em, "MOST_ITERATIONS", steps + 1)
    return fit(*arguments)


def planted_visits(rng, weights, size, user_bucket, place_bucket):
    """Held-out visits whose slabs are drawn from a known mixture of four random profiles."""
    profiles = rng.dirichlet(np.full(10, 0.3), (size, 4))
    slab = (np.einsum("s,vsz->vz", weights, profiles).cumsum(axis=1) < rng.random((size, 1))).sum(axis=1)
    rows = pd.DataFrame(profiles[np.arange(size), :, slab], columns=SHARES)
    return rows.assign(user_bucket=user_bucket, place_bucket=place_bucket, weight=rng.uniform(0.2, 1, size))


def test_a_rhythm_step_matches_a_plain_loop(monkeypatch):
    visits = np.random.default_rng(0).poisson(1, (40, 6)) / 2
    crowd = visits.sum(axis=0) / visits.sum()
    before, after = (
        after_steps(monkeypatch, steps, em.fit_rhythms, csr_array(visits), crowd, 3, 0).state for steps in (1, 2)
    )
    sizes, shares = reference.rhythm_step(visits, before.weights, before.shares, crowd)
    assert after.shares == pytest.approx(np.array(shares))
    assert after.weights == pytest.approx([(size + 1) / (40 + 3) for size in sizes])


def test_the_stored_rhythms_are_a_fixed_point_for_the_weighed_visits(exact):
    places = [[visits[slab] for slab in exact.slabs] for visits in exact.profiles.place.values()]
    crowd = reference.shares(exact.profiles.crowd)
    _, shares = reference.rhythm_step(places, *exact.rhythms, [crowd[slab] for slab in exact.slabs])
    assert np.array(shares) == pytest.approx(np.array(exact.rhythms[1]), abs=1e-3)


def test_a_source_weight_step_matches_a_plain_loop(monkeypatch):
    rng = np.random.default_rng(0)
    buckets = {(2, 3): [0.25] * 4, (0, 1): [0, 0.4, 0.3, 0.3], (4, 0): [0.5, 0, 0, 0.5]}
    visits = {key: planted_visits(rng, weights, 50, *key) for key, weights in buckets.items()}
    before, after = (
        after_steps(monkeypatch, steps, em.fit_source_weights, pd.concat(visits.values()), 5).state for steps in (0, 1)
    )
    for (user_bucket, place_bucket), rows in visits.items():
        row = 5 * user_bucket + place_bucket
        pairs = zip(rows.weight, rows[SHARES].to_numpy(), strict=True)
        assert after[row] == pytest.approx(reference.source_step(pairs, before[row]))


def test_planted_source_weights_are_recovered_per_bucket():
    rng = np.random.default_rng(0)
    planted = {(1, 4): [0.05, 0.7, 0.15, 0.1], (4, 1): [0.5, 0.05, 0.3, 0.15]}
    fitted = em.fit_source_weights(pd.concat(planted_visits(rng, w, 10_000, *key) for key, w in planted.items()), 5)
    rows = em.source_weight_rows(fitted.state).set_index(["user_bucket", "place_bucket"])
    assert fitted.converged
    for key, weights in planted.items():
        assert rows.loc[key].tolist() == pytest.approx(weights, abs=0.03)


def test_planted_rhythms_are_recovered():
    rng = np.random.default_rng(0)
    planted, kinds = rng.dirichlet(np.full(12, 0.4), 3), rng.choice(3, 900, p=[0.5, 0.3, 0.2])
    visits = rng.multinomial(20, planted[kinds]).astype(float)
    fitted = em.fit_rhythms(csr_array(visits), visits.sum(axis=0) / visits.sum(), 3, 0).state
    order = np.argsort(-fitted.weights)
    assert fitted.shares[order] == pytest.approx(planted, abs=0.03)
    assert fitted.weights[order] == pytest.approx([0.5, 0.3, 0.2], abs=0.04)


def test_objectives_never_fall_and_end_converged(exact):
    stages = dict(list(exact.db.sql("from em_iterations order by iteration").groupby("stage")))
    assert stages.keys() == {"rhythms", "source_weights"}
    for rows in stages.values():
        assert rows.iteration.tolist() == list(range(1, len(rows) + 1))
        assert rows.objective.diff().min() >= -1e-9
        assert rows.objective.iloc[-1] > rows.objective.iloc[0]
        assert rows.converged.tolist() == [False] * (len(rows) - 1) + [True]


def test_reaching_the_cap_is_reported_as_not_converged(tmp_path, monkeypatch):
    monkeypatch.setattr(em, "MOST_ITERATIONS", 3)
    fitted = Fitted(tmp_path, random_rows(seed=0, users=15))
    assert fitted.db.sql("from em_iterations where stage = 'rhythms'").converged.tolist() == [False] * 3
    assert any("rhythms" in notice and "without converging" in notice for notice in fitted.report.notices)
