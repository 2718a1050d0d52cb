"""The public schema is shared with analysts. What they made is never replaced, even if a release wants its name."""

from mati_db.errors import StorageError
from mati_db.store.pipeline import Pipeline, Step, steps, steps_under
from mati_db.store.statements import Connection, quoted_name, run


def claim_names(con: Connection) -> list[Step]:
    """Drop what only an earlier release had. Returns the steps that must be skipped, since their name is taken."""
    wanted = {step.creates[0]: step for step in steps_under("public")}
    taken = {}
    for kind, name, is_ours in run(con, "admin/names_in_main").fetchall():
        if is_ours and name not in wanted:
            con.execute(f"drop {kind} {quoted_name(name)}")
        elif not is_ours and name in wanted:
            taken[name] = wanted[name]
    con.execute("delete from _data.owned where not list_contains(?, name)", [list(wanted)])
    return list(taken.values())


def refuse_if_needed(taken: list[Step]) -> None:
    read = {name for step in steps().values() for name in step.reads}
    for step in taken:
        if step.inputs or step.creates[0] in read:
            raise StorageError(f"A model needs the name {step.creates[0]}, which you have used. Rename yours.")


def record_names(con: Connection, made: list[Step]) -> None:
    names = [step.creates[0] for step in made]
    con.execute("insert into _data.owned select unnest(?::varchar[]) except from _data.owned", [names])


def install_without_model(con: Connection) -> None:
    """The views that need no model, and a stand-in for each macro."""
    taken, made = claim_names(con), []
    run(con, "admin/unfitted")
    for step in (step for step in steps_under("public") if step not in taken):
        head, is_macro, _ = step.sql().partition(" as table\n")
        if is_macro:
            con.execute(f"{head} as table from _data.no_model()")
        elif any(name.startswith("_data.") for name in step.reads):
            Pipeline(con).make(step.name)
        else:
            continue
        made.append(step)
    record_names(con, made)
