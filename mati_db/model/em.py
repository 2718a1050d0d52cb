"""The two EM runs behind Pr(z|u,l): the rhythms that places follow, and the weights of the four sources."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

Matrix = NDArray[np.float64]
State = TypeVar("State")

MOST_ITERATIONS = 1000
TOLERANCE = 1e-7
PSEUDO_VISITS = 5
# Rhythms are learnt from the busiest places, and then assigned to all.
MOST_PLACES = 5000
SOURCES = ["user", "place", "rhythm", "crowd"]
# For a log that cannot be split, in the order of SOURCES.
PRIOR_WEIGHTS = (0.1, 0.2, 0.4, 0.3)


@dataclass(frozen=True)
class EmRun(Generic[State]):
    state: State
    objectives: list[float]
    converged: bool

    def history(self, stage: str) -> pd.DataFrame:
        rows = pd.DataFrame({"stage": stage, "objective": self.objectives})
        return rows.assign(iteration=rows.index + 1, converged=self.converged & (rows.index == len(rows) - 1))


def converge(step: Callable[[State], tuple[float, State]], state: State) -> EmRun[State]:
    """Repeat `step`, which gives its state's objective and the next state, until the objective settles."""
    objectives: list[float] = []
    while True:
        objective, following = step(state)
        converged = bool(objectives) and objective - objectives[-1] <= TOLERANCE * max(abs(objective), 1000)
        objectives.append(objective)
        if converged or len(objectives) == MOST_ITERATIONS:
            return EmRun(state, objectives, converged)
        state = following


@dataclass(frozen=True)
class Rhythms:
    weights: Matrix
    shares: Matrix  # rhythm × slab

    def posterior(self, visits: csr_array) -> tuple[Matrix, float]:
        """Pr(rhythm | place) for each row of slab counts, and the log-likelihood of them all."""
        log_joint = visits @ np.log(self.shares).T + np.log(self.weights)
        peak = log_joint.max(axis=1, keepdims=True)
        joint = np.exp(log_joint - peak)
        total = joint.sum(axis=1, keepdims=True)
        return joint / total, float((np.log(total) + peak).sum())


def fit_rhythms(visits: csr_array, crowd: Matrix, count: int, seed: int) -> EmRun[Rhythms]:
    """A mixture of multinomials over places' slab counts, each smoothed by pseudo-visits of the crowd."""
    visits = visits[np.argsort(-visits.sum(axis=1).round(6), kind="stable")[:MOST_PLACES]]
    by_slab = visits.T.tocsr()

    def maximise(responsibility: Matrix) -> Rhythms:
        counts = (by_slab @ responsibility).T + PSEUDO_VISITS * crowd
        return Rhythms(_normalised(responsibility.sum(axis=0) + 1), _normalised(counts))

    def step(rhythms: Rhythms) -> tuple[float, Rhythms]:
        responsibility, likelihood = rhythms.posterior(visits)
        prior = PSEUDO_VISITS * (np.log(rhythms.shares) @ crowd).sum() + np.log(rhythms.weights).sum()
        return likelihood + float(prior), maximise(responsibility)

    return converge(step, maximise(np.random.default_rng(seed).dirichlet(np.full(count, 0.1), visits.shape[0])))


def fit_source_weights(held_out: pd.DataFrame, buckets: int) -> EmRun[Matrix]:
    """One row of weights per (user bucket, place bucket), from the held-out visits' four likelihoods."""
    bucket = (held_out.user_bucket * buckets + held_out.place_bucket).to_numpy(int)
    likelihoods = held_out[[f"{source}_share" for source in SOURCES]].to_numpy(float)
    weight = held_out.weight.to_numpy(float)
    members = csr_array((weight, (bucket, np.arange(len(bucket)))), shape=(buckets**2, len(bucket)))
    has_evidence = _has_evidence(buckets)

    def step(weights: Matrix) -> tuple[float, Matrix]:
        mixture = np.einsum("ij,ij->i", likelihoods, weights[bucket])
        objective = (weight * np.log(mixture)).sum() + np.log(weights[has_evidence]).sum()
        responsibility = weights * (members @ (likelihoods / mixture[:, None]))
        return float(objective), _normalised((responsibility + 1) * has_evidence)

    return converge(step, prior_source_weights(buckets))


def prior_source_weights(buckets: int) -> Matrix:
    return _normalised(_has_evidence(buckets) * np.array(PRIOR_WEIGHTS))


def source_weight_rows(weights: Matrix) -> pd.DataFrame:
    rows = pd.DataFrame(weights, columns=[f"{source}_weight" for source in SOURCES])
    buckets = math.isqrt(len(rows))
    return rows.assign(user_bucket=rows.index // buckets, place_bucket=rows.index % buckets)


def _has_evidence(buckets: int) -> NDArray[np.bool_]:
    user, place = np.divmod(np.arange(buckets**2), buckets)
    return np.column_stack([user > 0, place > 0, place > 0, np.ones_like(user, bool)])


def _normalised(counts: Matrix) -> Matrix:
    shares: Matrix = counts / counts.sum(axis=-1, keepdims=True)
    return shares
