"""Turns the SELECTs of sql/ into tables, each named for its file."""

from typing import Any

from mati_db.store import Connection, execute, run, statement


def build(con: Connection, name: str, /, **values: Any) -> None:
    """Store the result of sql/NAME.sql in the model's schema."""
    execute(con, f"create or replace table _fit.{_stem(name)} as {statement(name)}", **values)


def stage(con: Connection, name: str, /, into: str | None = None, **values: Any) -> None:
    """Keep the result of sql/NAME.sql as a temporary table, which only this connection sees."""
    execute(con, f"create or replace temp table {into or _stem(name)} as {statement(name)}", **values)


def store_per_user(con: Connection, table: str, select: str, /, key: str = "user_key", **values: Any) -> None:
    """Replace the changed users' rows in one of the model's tables. A fit and a refresh both come through here."""
    execute(con, f"create table if not exists _fit.{table} as from ({select.rstrip().rstrip(';')}) limit 0", **values)
    con.execute(f"delete from _fit.{table} where {key} in (select {key} from changed_users)")
    execute(con, f"insert into _fit.{table} {select}", **values)


def install(con: Connection, folder: str, *names: str) -> None:
    """Run files that create macros or views. Each may use those before it."""
    for name in names:
        run(con, f"{folder}/{name}")


def _stem(name: str) -> str:
    return name.rpartition("/")[2]
