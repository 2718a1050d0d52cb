"""Takes rows back. The served model drops at once what must not be shown, and the next job refits it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

from mati_db import facts, ingest, model
from mati_db.cells import as_id
from mati_db.errors import InputError
from mati_db.facts import corrections
from mati_db.ingest import Source
from mati_db.progress import Stages
from mati_db.store import Connection, Pipeline, Store, frame, recorded_run, run, scalar, state
from mati_db.store.statements import quoted_name


def forget(store: Store, user: object) -> dict[str, int]:
    """Delete the person's rows, rescore those who drew on them, and rewrite the file. Returns rows by table."""
    if (user_id := as_id(user)) is None:
        raise InputError("Name the user to forget.")
    with store.writing(compact=True) as con, facts.after_edits(con), recorded_run(con, "forget") as record:
        erased = corrections.erase_person(con, user_id)
        if state.has_model(con):
            con.execute(
                "create temp table gone as select user_key, user_id from _fit.user_keys where user_id = ?", [user_id]
            )
            influenced = frame(con, "admin/corrections/influenced_users")
            erased += _drop_gone(con, of_places=False)
            if erased["_fit.peer_visits"] or erased["friendships"]:
                run(con, "admin/corrections/mark_stale", cause="a person was forgotten")
            _follow_places(con)
            model.limit_resources(con, state.last_settings(con), store.memory_limit)
            model.score_users(Pipeline(con), influenced, model.LocalRunner(store.workspace), Stages())
        record.details = dict(erased)
    return record.details


def unload(store: Store, source: Source | Sequence[Source]) -> dict[str, int]:
    """Returns the rows removed, by table."""
    if not (sources := ingest.listed(source)):
        raise InputError("Name the source to unload.")
    with store.writing(compact=True) as con, facts.after_edits(con), recorded_run(con, "unload") as record:
        record.details = dict(corrections.unload(con, [ingest.stored_names(con, each) for each in sources]))
        _follow_places(con)
    return record.details


def merge_pois(store: Store, kept_by_twin: Mapping[object, object]) -> int:
    """Returns the number of twins that went."""
    if not isinstance(kept_by_twin, Mapping):
        raise InputError("merge_pois takes a dict from each twin's id to the id of the place to keep.")
    pairs = {as_id(twin) or "": as_id(kept) or "" for twin, kept in kept_by_twin.items()}
    with store.writing() as con, facts.after_edits(con), recorded_run(con, "merge") as record:
        if merged := corrections.merge_places(con, pairs):
            _follow_places(con)
        record.details = {"merged": merged}
    return merged


def has_expired(store: Store, kept_from: datetime | None) -> bool:
    if kept_from is None or not store.path.exists():
        return False
    return bool(scalar(store.reader.cursor(), "admin/corrections/count_expired", kept_from=kept_from))


def set_horizon(con: Connection, kept_from: datetime) -> None:
    """Loads skip the check-ins from before that instant."""
    con.execute("delete from _data.horizon; insert into _data.horizon values (?)", [kept_from])


def expire(con: Connection) -> int:
    """Drop the check-ins from before the horizon. Returns their number."""
    with facts.after_edits(con):
        if expired := corrections.expire(con):
            _follow_places(con)
    return expired


def _follow_places(con: Connection) -> None:
    if state.has_model(con):
        con.execute("create or replace temp table gone as from _fit.poi_keys anti join pois using (poi_id)")
        _drop_gone(con, of_places=True)
        run(con, "admin/corrections/follow_places")


def _drop_gone(con: Connection, *, of_places: bool) -> Counter[str]:
    """Delete from every table of the model the rows that name one in `gone`."""
    erased: Counter[str] = Counter()
    for schema, table, column in run(con, "admin/corrections/key_columns", of_places=of_places).fetchall():
        named_by = ("poi_" if of_places else "user_") + column.rpartition("_")[2]
        delete = f"delete from {quoted_name(schema, table)} where {column} in (select {named_by} from gone)"
        erased[f"{schema}.{table}"] += con.execute(delete).fetchall()[0][0]
    return erased
