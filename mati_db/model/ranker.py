"""Learns the weights of a user's pool: a softmax over it, fitted to the places hidden from them.

A signal's weight is `weight + activity_slope × activity`, so what counts can differ for new and seasoned users.
"""

import numpy as np
import pandas as pd

from mati_db.model import softmax
from mati_db.model.softmax import Matrix, Vector
from mati_db.store import Connection

# The pull toward the prior, in users' worth of evidence.
PULL = 40.0


def declared_signals(con: Connection) -> pd.DataFrame:
    """In the order of the macro's columns, which a test holds them to."""
    return con.execute("from _fit.pool_signals").df()


def weight_rows(signals: pd.DataFrame, learnt: Vector | None = None) -> pd.DataFrame:
    """`signals` has rows of pool_signals. A log that cannot be split keeps their priors."""
    weight, slope = np.split(_prior(signals) if learnt is None else learnt.round(4), 2)
    return signals[["signal", "loner_weight"]].assign(weight=weight, activity_slope=slope, position=signals.index)


def learn(examples: pd.DataFrame, signals: pd.DataFrame) -> Vector:
    """The rows of each `pool` are adjacent."""
    starts = np.flatnonzero(np.diff(examples.pool, prepend=-1))
    # A user with many hidden places counts for more, but not in proportion.
    wanted = examples.is_hit.to_numpy(float) / np.sqrt(examples.hidden.to_numpy(float))
    return softmax.fit(values_of(examples, signals), starts, wanted * len(starts) / wanted.sum(), _prior(signals), PULL)


def values_of(examples: pd.DataFrame, signals: pd.DataFrame) -> Matrix:
    """A column for each weight."""
    plain = examples[list("x_" + signals.signal)].to_numpy(np.float32)
    return np.hstack([plain, plain * examples.activity.to_numpy(np.float32)[:, None]])


def _prior(signals: pd.DataFrame) -> Vector:
    return np.concatenate([signals.prior.to_numpy(float), np.zeros(len(signals))])
