"""One user's metrics at a cut-off."""

import math


def metrics(listed, hidden, n):
    hits = [rank for rank, place in enumerate(listed[:n], 1) if place in hidden]
    precision, recall = len(hits) / n, len(hits) / len(hidden)
    ideal = sum(1 / math.log2(rank + 1) for rank in range(1, min(n, len(hidden)) + 1))
    return {
        "precision": precision,
        "recall": recall,
        "f1": 2 * precision * recall / (precision + recall) if hits else 0.0,
        "ndcg": sum(1 / math.log2(rank + 1) for rank in hits) / ideal,
        "failure_rate": float(not hits),
    }
