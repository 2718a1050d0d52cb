"""Learns the weights of mati_plus: a softmax over each user's pool, fitted to the places hidden from them.

A signal's weight is `weight + activity_slope × activity`, so what counts can differ for new and seasoned users.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from mati_db.store import Connection

Matrix = NDArray[np.float64]

# The pull toward the prior, in users' worth of evidence.
PENALTY = 30.0
MOST_STEPS = 20


def declared_signals(con: Connection) -> pd.DataFrame:
    """The rows of pool_signals, in the order of the macro's columns, which the weights must follow."""
    columns = con.sql("with found as (from _fit.find_peers('_fit.users')) from _fit.signals('_fit.users', 'found')")
    names = [column.removeprefix("x_") for column in columns.columns if column.startswith("x_")]
    declared = con.table("_fit.pool_signals").df().set_index("signal")
    return pd.DataFrame(declared.loc[names]).reset_index()


def weight_rows(signals: pd.DataFrame, learnt: Matrix | None = None) -> pd.DataFrame:
    """`signals` has rows of pool_signals. A log that cannot be split keeps their priors."""
    weight, slope = np.split(_prior(signals) if learnt is None else learnt.round(4), 2)
    return signals[["signal", "loner_weight"]].assign(weight=weight, activity_slope=slope, position=signals.index)


def learn(examples: pd.DataFrame, signals: pd.DataFrame) -> Matrix:
    """Newton's method on the penalised log-likelihood. The rows of each `pool` are adjacent."""
    pool = pd.factorize(examples.pool)[0]
    members = csr_array((np.ones(len(pool)), (pool, np.arange(len(pool)))))
    plain = _matrix(examples, signals)
    plain -= (members @ plain / members.sum(axis=1)[:, None])[pool]
    activity = examples.activity.to_numpy(np.float64)
    spread = np.tile(np.maximum(plain.std(axis=0), 1e-3), 2)
    penalty = PENALTY * spread**2 * np.repeat([1, 0.5], len(signals))

    # A user with many hidden places counts for more, but not in proportion.
    wanted = examples.is_hit.to_numpy(float) / np.sqrt(examples.hidden.to_numpy(float))
    wanted *= members.shape[0] / wanted.sum()
    pool_weight = members @ wanted
    prior = _prior(signals)
    starts = np.flatnonzero(np.diff(pool, prepend=-1))

    def evaluate(weights: Matrix) -> tuple[float, Matrix]:
        linear = _linear(plain, activity, weights)
        linear -= np.maximum.reduceat(linear, starts)[pool]
        log_chance = linear - np.log(members @ np.exp(linear))[pool]
        return float(wanted @ log_chance - penalty @ (weights - prior) ** 2 / 2), np.exp(log_chance)

    weights = prior
    objective, chance = evaluate(weights)
    for _ in range(MOST_STEPS):
        expected = chance * pool_weight[pool]
        surplus = wanted - expected
        gradient = np.concatenate([surplus @ plain, (surplus * activity) @ plain]) - penalty * (weights - prior)
        means = np.add.reduceat(plain * chance[:, None], starts)
        centred = (plain - means[pool]) * np.sqrt(expected)[:, None]
        sloped = centred * activity[:, None]
        cross = centred.T @ sloped
        curvature = np.block([[centred.T @ centred, cross], [cross, sloped.T @ sloped]]) + np.diag(penalty)
        step = np.linalg.solve(curvature, gradient)
        if step @ gradient < 0.01:
            return weights + step
        while (trial := evaluate(weights + step))[0] < objective:
            step /= 2
        weights, (objective, chance) = weights + step, trial
    return weights


def linear_scores(examples: pd.DataFrame, signals: pd.DataFrame, weights: Matrix) -> Matrix:
    return _linear(_matrix(examples, signals), examples.activity.to_numpy(np.float64), weights)


def _matrix(examples: pd.DataFrame, signals: pd.DataFrame) -> Matrix:
    return examples[[f"x_{name}" for name in signals.signal]].to_numpy(np.float64, copy=True)


def _linear(plain: Matrix, activity: Matrix, weights: Matrix) -> Matrix:
    base, slope = np.split(weights, 2)
    return plain @ base + activity * (plain @ slope)


def _prior(signals: pd.DataFrame) -> Matrix:
    return np.concatenate([signals.prior.to_numpy(float), np.zeros(len(signals))])
