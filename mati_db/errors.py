"""The errors that mati_db raises. Each message names the cause and what to do next."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType
from typing import Any

PRIVACY_ADVICE = (
    "To offer them, load their file with --table pois --public, set pois.is_public, or fit with a lower min_visitors."
)


class ShortListWarning(UserWarning):
    """A list has fewer rows than were asked for, because private places were left out."""


class MatiError(Exception):
    """Base of every refusal. The step that raised it changed nothing.

    `summary` holds what a scheduled job had done by then.
    """

    summary: Mapping[str, Any] = MappingProxyType({})


class InputError(MatiError):
    """A file, query or DataFrame cannot be loaded as it is."""


class SettingsError(MatiError):
    """A setting is unknown, out of range or missing."""


class QueryError(MatiError):
    """A query's arguments are wrong, or there is no model to ask yet."""


class StorageError(MatiError):
    """The database file cannot be opened or written."""


class BusyError(StorageError):
    """Another writer holds the database. Trying again later may succeed."""


class AuditError(MatiError):
    """A new model failed its checks, so the served one was kept."""


@contextmanager
def short_list_notices() -> Iterator[list[str]]:
    """Gathers the block's warnings about short lists, for a command or a job to report in its own way."""
    notices: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=ShortListWarning) as caught:
        yield notices
    notices += dict.fromkeys(str(each.message) for each in caught or () if each.category is ShortListWarning)
