"""Asks the fitted model. The SQL macros do the work and check the arguments; this package only passes them on."""

from mati_db.queries.asking import audience, explain, recommend, refusals
from mati_db.queries.batch import Queries, recommend_batch, warn_if_short
from mati_db.queries.request import DEFAULT_MODEL, Request

__all__ = [
    "DEFAULT_MODEL",
    "Queries",
    "Request",
    "audience",
    "explain",
    "recommend",
    "recommend_batch",
    "refusals",
    "warn_if_short",
]
