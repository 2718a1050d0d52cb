"""The stored format: which version a file has, and bringing it up to date."""

from functools import cache
from pathlib import Path

import duckdb

from mati_db.errors import StorageError
from mati_db.store.connections import STORAGE_VERSION
from mati_db.store.statements import Connection, bundled


@cache
def known_versions() -> list[str]:
    """Read from the migrations' file names, which spares each start the import of Alembic."""
    return sorted(file.name.partition("_")[0] for file in (bundled("migrations") / "versions").glob("[0-9]*.py"))


def is_current(con: Connection, path: Path) -> bool:
    """False for a file that needs migrating. A newer release's file, or another program's, is refused."""
    try:
        ((version,),) = con.execute("select version_num from mati_format").fetchall()
    except (duckdb.CatalogException, ValueError):
        if con.execute("show all tables").fetchall():
            raise StorageError(f"{path} is another program's database. Name a new file for mati_db.") from None
        return False
    if version not in known_versions():
        raise StorageError(f"{path} has format {version}, from a newer release. Upgrade mati_db to open it.")
    return bool(version == known_versions()[-1])


def migrate(path: Path) -> None:
    """Create or upgrade the tables of a file that nobody else has open."""
    import sqlalchemy as sa
    from alembic import command, config

    engine = sa.create_engine(
        sa.URL.create("duckdb", database=str(path)),
        connect_args={"config": {"storage_compatibility_version": STORAGE_VERSION}},
        poolclass=sa.NullPool,
    )
    with engine.begin() as connection:
        alembic = config.Config(attributes={"connection": connection})
        alembic.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
        command.upgrade(alembic, "head")
