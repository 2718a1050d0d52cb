"""Asks the fitted model. The SQL macros do the work and check the arguments; this package only passes them on."""

from mati_db.queries.asking import audience, explain, recommend, similar
from mati_db.queries.batch import Queries, all_users, recommend_batch

__all__ = ["Queries", "all_users", "audience", "explain", "recommend", "recommend_batch", "similar"]
