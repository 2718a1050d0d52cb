"""Scratch copies that hold only training rows, so that nothing hidden can reach a trained table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from mati_db.settings import Protocol
from mati_db.store import Connection, connections, run, sibling

# The share of the log before each validation cut in time.
FUTURE_CUTS = (0.8, 0.9, 0.7)
LEAST_CHECKINS = 5


@dataclass(frozen=True)
class Split:
    """A file that marks the rows to hide, and its inputs. `name` tells apart the copies that are open at once."""

    name: str
    file: str
    inputs: dict[str, Any]


def split_by(protocol: Protocol, cut: int, seed: int, cutoff: object = None) -> Split:
    if protocol == "future":
        return Split(f"cut_{cut}", "validation/hide_future", {"share": FUTURE_CUTS[cut], "cutoff": cutoff})
    return Split(f"fold_{cut}", "validation/hide_paper", {"fold": cut, "seed": seed, "least_checkins": LEAST_CHECKINS})


@contextmanager
def training_copy(con: Connection, split: Split, most_checkins: int | None = None) -> Iterator[Connection]:
    """A connection to an in-memory catalogue of `con`'s training rows, with the rest in `hidden_checkins`."""
    source = connections.catalog_of(con)
    catalog = f"{source}_{split.name}"
    con.execute(f"attach ':memory:' as {catalog}")
    try:
        with sibling(con, catalog) as copy:
            copy.execute("create schema _fit")
            run(copy, "helpers/sample_hash")
            for table in ("main.checkins", "main.pois", "main.friendships", "_data.opening_hours"):
                copy.execute(f"create temp view source_{table.partition('.')[2]} as from {source}.{table}")
            if most_checkins and len(con.table("checkins")) > 2 * most_checkins:
                copy.execute(f"create temp view all_checkins as from {source}.main.checkins")
                run(copy, "helpers/cell_of")
                run(copy, "validation/sampled_users", most_checkins=most_checkins)
            run(copy, split.file, **split.inputs)
            run(copy, "validation/training_copy")
            yield copy
    finally:
        con.execute(f"detach {catalog}")
