"""Alembic's entry point. mati_db.store.schema.migrate passes the connection."""

from alembic import context
from alembic.ddl.impl import DefaultImpl


class DuckDBImpl(DefaultImpl):
    __dialect__ = "duckdb"


context.configure(connection=context.config.attributes["connection"], version_table="mati_format")
with context.begin_transaction():
    context.run_migrations()
