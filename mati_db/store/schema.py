"""The stored format and the stamp: what made a file, and bringing its tables up to date."""

import hashlib
from functools import cache
from pathlib import Path

import duckdb

from mati_db.errors import StorageError
from mati_db.store import connections
from mati_db.store.statements import Connection, bundled, lookup, run


@cache
def known_versions() -> list[str]:
    """Read from the migrations' file names, which spares each start the import of Alembic."""
    return sorted(file.name.partition("_")[0] for file in (bundled("migrations") / "versions").glob("[0-9]*.py"))


@cache
def code_digest() -> str:
    """Of all the code that builds or serves a model. Any change to it has older models rebuilt."""
    package = Path(__file__).parents[1]
    files = [*bundled("sql").rglob("*.sql"), *(package / "model").glob("*.py"), package / "request.py"]
    stored = sorted(file.read_bytes() for file in files if file.parent.name not in ("ingest", "report"))
    return hashlib.sha256(b"".join(stored)).hexdigest()


def is_current(con: Connection, path: Path) -> bool:
    """False for a file that needs upgrading. A newer release's file, or another program's, is refused."""
    try:
        ((version,),) = con.execute("select version_num from mati_format").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException, ValueError):
        if con.execute("show all tables").fetchall():
            raise StorageError(f"{path} is another program's database. Name a new file for mati_db.") from None
        return False
    if version not in known_versions():
        raise StorageError(f"{path} has format {version}, from a newer release. Upgrade mati_db to open it.")
    return bool(version == known_versions()[-1] and lookup(con, "select built_by from _data.stamp") == code_digest())


def check_draft(con: Connection) -> None:
    """A user's own SQL may have removed what makes the file ours."""
    if missing := [name for (name,) in run(con, "admin/missing_tables", catalog=connections.CATALOG).fetchall()]:
        raise StorageError(f"That would remove {', '.join(missing)}, which mati_db needs, so nothing was changed.")


def migrate(path: Path) -> None:
    """Create or upgrade the tables of a file that nobody else has open."""
    import sqlalchemy as sa
    from alembic import command, config

    try:
        with connections.engine(path, read_only=False).connect() as connection:
            alembic = config.Config(attributes={"connection": connection})
            alembic.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
            command.upgrade(alembic, "head")
            connection.commit()
            connection.exec_driver_sql("checkpoint")
    except sa.exc.DBAPIError as error:
        raise StorageError(f"Could not set up the tables, so nothing was changed: {error.orig}") from error
