"""The errors that mati_db raises. Each message names the cause and what to do next."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any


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
