"""Other databases, reached by SQLAlchemy URL. A URL's password appears in no message."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from urllib.parse import quote

from mati_db.errors import MatiError

if TYPE_CHECKING:
    import sqlalchemy as sa

# Up to the last @, since people paste passwords without escaping them.
_IN_AUTHORITY = re.compile(r"(\w:/+[^:/\s]*:)(?:\S*|[^@\n]*)(?=@)")
_IN_PARAMETER = re.compile(r"((?:password|passwd|pwd|secret|token)(?:=|%3D))[^&\s]*", re.IGNORECASE)
_DRIVERS = {"psycopg": "'psycopg[binary]'", "psycopg2": "psycopg2-binary", "MySQLdb": "mysqlclient"}


def is_url(text: str) -> bool:
    """A URL that went through pathlib has lost a slash, and must still not be echoed with its password."""
    return bool(re.match(r"[a-z][\w+]+:/", text, re.IGNORECASE))


def redact(text: str) -> str:
    """The text, with *** for the password of each URL in it."""
    return _IN_AUTHORITY.sub(r"\1***", _IN_PARAMETER.sub(r"\1***", text))


def make_engine(url: str, refusal: type[MatiError] = MatiError, *, read_only: bool = False) -> "sa.Engine":
    """An engine that keeps no connection open. Plain postgresql:// uses psycopg 3."""
    import sqlalchemy as sa

    try:
        address = sa.make_url(url)
        if "@" in (address.host or ""):
            raise refusal(f"{redact(url)} has an @ in its password. Write it as %40.")
        if address.drivername in ("postgres", "postgresql"):
            address = address.set(drivername="postgresql+psycopg")
        if read_only and address.get_backend_name() == "sqlite" and address.database not in (None, "", ":memory:"):
            file = address.database if address.query.get("uri") else f"file:{quote(str(address.database))}"
            address = address.set(database=file).update_query_dict({"mode": "ro", "uri": "true"})
        arguments = {"read_only": True} if read_only and address.get_backend_name() == "duckdb" else {}
        return sa.create_engine(address, poolclass=sa.NullPool, hide_parameters=True, connect_args=arguments)
    except ImportError as error:
        driver = _DRIVERS.get(error.name or "", error.name or "its driver")
        problem = f"needs a driver that is missing. Run: pip install {driver}"
    except sa.exc.NoSuchModuleError:
        problem = "names a kind of database that SQLAlchemy does not know. Check it, or install its dialect."
    except (sa.exc.ArgumentError, ValueError):
        problem = "is not a SQLAlchemy URL, such as postgresql://user@host/database."
    raise refusal(f"{redact(url)} {problem}")


@contextmanager
def connected(url: str, refusal: type[MatiError] = MatiError, *, read_only: bool = False) -> Iterator["sa.Connection"]:
    """A connection whose errors become `refusal`. Nothing is committed unless the block commits it."""
    import sqlalchemy as sa

    engine = make_engine(url, refusal, read_only=read_only)
    try:
        with engine.connect() as connection:
            yield connection
    except sa.exc.SQLAlchemyError as error:
        cause = redact(str(getattr(error, "orig", None) or error)).strip()
        if engine.url.password:
            cause = re.sub(rf"(?<!\w){re.escape(engine.url.password)}(?!\w)", "***", cause)
        raise refusal(f"{redact(url)}: {cause}") from None
