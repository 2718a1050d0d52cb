"""The commands that only read the database."""

from pathlib import Path
from typing import Annotated

import typer

from mati_db.cli.app import DB, As, Length, Model, Poi, User, VisitTime, Wait, app, existing
from mati_db.cli.hints import hints
from mati_db.cli.output import Format, notify, say, show, show_facts
from mati_db.errors import short_list_notices
from mati_db.queries import DEFAULT_MODEL
from mati_db.queries.signals import meaning

PER_SIGNAL = ["signal", "contribution", "share", "log_lift"]


@app.command()
def recommend(
    db: DB,
    user: Annotated[str | None, typer.Argument(help="A user's id. Leave it out for a stranger.")] = None,
    n: Length = 10,
    model: Model = DEFAULT_MODEL,
    visit_time: VisitTime = None,
    near: Annotated[str | None, typer.Option(metavar="LAT,LON", help="Only places around this point.")] = None,
    radius_km: Annotated[float | None, typer.Option(help="How far around --near; 10 if left out.")] = None,
    category: Annotated[list[str] | None, typer.Option(help="Only this category. Repeatable.")] = None,
    exclude_poi: Annotated[list[str] | None, typer.Option(help="Never this place. Repeatable.")] = None,
    only_poi: Annotated[list[str] | None, typer.Option(help="Only these places. Repeatable.")] = None,
    form: As = Format.TABLE,
) -> None:
    """List the best places that a user has not visited."""
    filters = (category or None, exclude_poi or None, only_poi or None)
    handle = existing(db)
    with short_list_notices() as notices:
        rows = handle.recommend(user, n, model, visit_time, near, radius_km, *filters)
    show(rows, form)
    notify(*notices, *hints(handle, rows, user, category or []))


@app.command()
def explain(
    db: DB, user: User, poi: Poi, model: Model = DEFAULT_MODEL, visit_time: VisitTime = None, form: As = Format.TABLE
) -> None:
    """Say why a place scores as it does for a user, or why it is absent."""
    rows = existing(db).explain(user, poi, model, visit_time)
    if form is not Format.TABLE:
        return show(rows, form)
    unused = [] if model in ("mati", "mati_custom") else ["mean_psi", "gate_open"]
    show_facts({str(name): value for name, value in rows.iloc[0].drop(PER_SIGNAL + unused).dropna().items()})
    if rows.signal.notna().any():
        say("")
        show(rows[PER_SIGNAL].dropna(axis="columns", how="all").assign(meaning=rows.signal.map(meaning)))
    return None


@app.command()
def audience(
    db: DB,
    poi: Poi,
    n: Length = 10,
    model: Model = DEFAULT_MODEL,
    visit_time: VisitTime = None,
    form: As = Format.TABLE,
) -> None:
    """List the best users for a place."""
    rows = existing(db).audience(poi, n, visit_time, model)
    show(rows, form)
    if rows.empty:
        notify("The place is closed or private, or every user has been there.")


@app.command()
def export(
    db: DB,
    target: Annotated[str, typer.Argument(help="A .parquet or .csv file, or a SQLAlchemy URL.")],
    n: Length = 10,
    model: Model = DEFAULT_MODEL,
    per_slab: Annotated[bool, typer.Option("--per-slab", help="One list for each user and slab.")] = False,
    table: Annotated[str, typer.Option(help="The table to replace at a URL.")] = "recommendations",
) -> None:
    """Write everyone's lists, replacing the target all at once."""
    with short_list_notices() as notices:
        say(f"Exported {existing(db).export(target, n, model, per_slab=per_slab, table=table):,} rows.")
    notify(*notices[:1])


@app.command()
def report(
    db: DB,
    output: Annotated[Path, typer.Option("-o", "--output", help="The page to write.")] = Path("report.html"),
    user: Annotated[str | None, typer.Option(help="Add this user's week, history and recommendations.")] = None,
) -> None:
    """Write one HTML page that shows the data and the model."""
    say(f"Wrote {existing(db).report(output, user)}.")


@app.command()
def status(db: DB, form: As = Format.TABLE) -> None:
    """Say what is loaded, what was tuned, and how stale the model is."""
    facts = existing(db).status()
    notices = facts.pop("notices") if form is Format.TABLE else []
    show_facts(facts, form)
    notify(*notices)


@app.command()
def sql(
    db: DB,
    query: Annotated[str, typer.Argument(help="The SQL to run.")],
    write: Annotated[bool, typer.Option("--write", help="Allow the SQL to change the file.")] = False,
    wait: Wait = 10,
    form: As = Format.TABLE,
) -> None:
    """Run SQL and print its result."""
    show(existing(db, wait).sql(query, write=write), form)
