"""What each group of signals adds to mati_plus: learn the ranker again without it, and judge the lists."""

import pandas as pd

from mati_db import model
from mati_db.errors import InputError
from mati_db.evaluation.holdout import Holdout, lists_of, paired_interval, user_metrics
from mati_db.model import ranker
from mati_db.model.validation import validate
from mati_db.progress import Stages
from mati_db.store import Connection, run

LENGTH = 10
# Signals overlap, so one alone is seldom missed. A group holds those whose names have one of its words.
GROUPS = {
    "similar users": ("neighbour", "kin", "company"),
    "friends": ("friends",),
    "outings": ("outings",),
    "distance": ("distance", "far"),
    "popularity": ("popular", "trend"),
    "who visits": ("repeat", "visitor", "newcomer", "reach"),
    "bustle": ("bustle",),
    "time": ("psi", "rhythm"),
    "products": ("popular_",),
}


def without_each_group(holdout: Holdout) -> pd.DataFrame:
    """The pools stay as they are; only the ranker loses the signals."""
    copy, stages = holdout.con, Stages()
    signals = copy.table("ranker_weights").df().signal.tolist()
    examples = validate(copy, holdout.settings, holdout.runner.folder, stages).examples
    if examples.empty:
        raise InputError("The log is too small to learn the ranker, so there is nothing to ablate.")
    model.stage(copy, "tuning/tested_users", into="changed_users")
    whole = _ndcg(copy)
    rows = [("nothing", whole.mean(), 0.0, 0.0, 0.0)]
    for dropped in stages.each("ablating", GROUPS, len(GROUPS)):
        kept = [name for name in signals if not any(word in name for word in GROUPS[dropped])]
        weights = (
            ranker.weight_rows(kept, ranker.learn(examples, kept)).set_index("signal").reindex(signals, fill_value=0)
        )
        run(copy, "base/ranker_weights", ranker_rows=weights.reset_index().assign(position=range(len(signals))))
        model.rescore(copy, holdout.runner)
        ndcg = _ndcg(copy)
        rows.append((dropped, ndcg.mean(), *paired_interval(ndcg - whole)))
    return pd.DataFrame(rows, columns=["without", "ndcg", "change", "change_low", "change_high"])


def _ndcg(copy: Connection) -> "pd.Series[float]":
    by_user = user_metrics(copy, lists_of(copy, "mati_plus", [LENGTH]))
    return by_user.ndcg[by_user.n == LENGTH]
