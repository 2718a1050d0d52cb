"""Scratch copies that hold only training rows, so that nothing hidden can reach a trained table."""

from collections.abc import Iterator
from contextlib import contextmanager

from mati_db.settings import Protocol
from mati_db.store import Connection, connections, run, sibling

# The share of the log before each validation cut in time.
FUTURE_CUTS = (0.8, 0.9, 0.7)
LEAST_CHECKINS = 5


@contextmanager
def training_copy(con: Connection, protocol: Protocol, cut: int, seed: int) -> Iterator[Connection]:
    """A connection to an in-memory catalogue of `con`'s training rows, with the rest in `hidden_checkins`."""
    source = connections.catalog_of(con)
    catalog = f"{source}_training"
    con.execute(f"attach ':memory:' as {catalog}")
    try:
        with sibling(con, catalog) as copy:
            copy.execute("create schema _fit")
            run(copy, "helpers/sample_hash")
            for table in ("checkins", "pois", "friendships"):
                copy.execute(f"create temp view source_{table} as from {source}.main.{table}")
            if protocol == "future":
                run(copy, "validation/hide_future", share=FUTURE_CUTS[cut])
            else:
                run(copy, "validation/hide_paper", fold=cut, seed=seed, least_checkins=LEAST_CHECKINS)
            run(copy, "validation/training_copy")
            yield copy
    finally:
        con.execute(f"detach {catalog}")
