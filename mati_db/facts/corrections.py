"""Takes back what was loaded: a person, a source, a twin place, or old check-ins. Run each inside after_edits."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import duckdb
import pandas as pd

from mati_db.errors import InputError, StorageError
from mati_db.facts import places
from mati_db.store import Connection, record, run, scalar
from mati_db.store.statements import quoted_name

_SHOWN_SOURCES = 5


def erase_person(con: Connection, user_id: str) -> Counter[str]:
    """Keep only salted hashes, for later loads to skip by. Returns the rows erased, by table."""
    run(con, "ingest/add_forgotten", user_id=user_id, new_salt=secrets.token_hex(16))
    run(con, "admin/corrections/places_of_person", user_id=user_id)
    # These came from check-ins that were gone before facts had owners.
    con.execute("delete from _data.sightings where user_id is null")
    erased = Counter(rejected_rows=scalar(con, "admin/corrections/forget_rejected_rows", user_id=user_id))
    for schema, table, column in run(con, "admin/corrections/id_columns").fetchall():
        name = table if schema == "main" else f"{schema}.{table}"
        delete = f"delete from {quoted_name(schema, table)} where {quoted_name(column)}::varchar = ?"
        try:
            erased[name] += con.execute(delete, [user_id]).fetchall()[0][0]
        except duckdb.ConstraintException:
            raise StorageError(
                f"A foreign key refers to the person's row in {name}, so nothing was erased. "
                "Delete the rows that refer to it, then try again."
            ) from None
    erased["pois"] += _resettle(con)
    return +erased


def unload(con: Connection, spellings: Sequence[Sequence[str]]) -> Counter[str]:
    """`spellings` has the names that each source may be stored under. Returns the rows removed, by table."""
    known = con.table("_data.readings").order("run_id desc, source").df().source.unique().tolist()
    found = [[source for source in known if any(_is_in(source, name, known) for name in names)] for names in spellings]
    for names, sources in zip(spellings, found, strict=True):
        if not sources:
            latest = ", ".join(known[:_SHOWN_SOURCES]) or "none"
            raise InputError(f"Nothing was loaded from {names[0]}. The latest sources are: {latest}.")
    before = Counter(record(con, "admin/corrections/row_counts"))
    run(
        con,
        "admin/corrections/unload",
        unloaded=pd.DataFrame({"source": [source for sources in found for source in sources]}),
    )
    _resettle(con)
    run(con, "admin/corrections/mark_stale", cause="a source was unloaded")
    return before - Counter(record(con, "admin/corrections/row_counts"))


def _is_in(source: str, name: str, known: list[str]) -> bool:
    """A name is a source's own, or else that of a folder, an archive or a pattern that holds it."""
    if name in known or not Path(name).is_absolute():
        return source == name
    holders = (Path(source), *Path(source).parents)
    return any(str(holder) == name or (not Path(name).exists() and holder.match(name)) for holder in holders)


def merge_places(con: Connection, kept_by_twin: Mapping[str, str]) -> int:
    """Returns how many places went. Merging a pair again changes nothing."""
    ids = sorted({*kept_by_twin, *kept_by_twin.values()})
    current = dict(run(con, "admin/corrections/current_ids", ids=ids).fetchall())
    if unknown := [poi_id for poi_id in ids if poi_id not in current]:
        raise InputError(f"Unknown place {', '.join(unknown)}. Give a poi_id from the table pois.")
    into: dict[str, str] = {}

    def final(poi_id: str) -> str:
        return final(into[poi_id]) if poi_id in into else poi_id

    for twin, kept in kept_by_twin.items():
        target = final(current[kept])
        if current[twin] == twin != target:
            into[twin] = target
        elif twin == target or final(current[twin]) != target:
            place = "itself" if twin == target else f"{kept}, since it is already one with {current[twin]}"
            raise InputError(f"Cannot merge {twin} into {place}. Name the twin first, and then the place to keep.")
    if into:
        run(
            con,
            "admin/corrections/merge",
            twins=pd.DataFrame({"twin_id": list(into), "poi_id": list(map(final, into))}),
        )
        places.settle(con, retime_all=True)
        run(con, "admin/corrections/mark_stale", cause="places were merged")
    return len(into)


def expire(con: Connection) -> int:
    """Drop the check-ins from before the horizon. Returns their number."""
    expired, kept = run(con, "admin/corrections/count_expired", kept_from=None).fetchall()[0]
    if expired and not kept:
        raise InputError(f"keep_days would drop all {expired:,} check-ins, so none was dropped. Raise it or remove it.")
    run(con, "admin/corrections/expire")
    _resettle(con)
    if expired:
        run(con, "admin/corrections/mark_stale", cause="check-ins passed keep_days")
    return int(expired)


def _resettle(con: Connection) -> int:
    """Returns how many places went, since nothing is left that names them."""
    places.settle(con)
    return int(scalar(con, "admin/corrections/drop_unstated_places"))
