"""Puts the page on disk, all at once, and never over anything but another page."""

import re
import tempfile
from pathlib import Path

from mati_db.errors import StorageError
from mati_db.store.atomic import replace_file

_EMPTY_OR_HTML = re.compile(rb"(\xef\xbb\xbf)?\s*(\Z|<!doctype html|<html)", re.IGNORECASE)


def check_target(target: Path) -> None:
    """The content is checked as well as the name, since a database or a link to one may have any name."""
    if target.suffix.lower() not in (".html", ".htm"):
        raise StorageError(f"Cannot write the report to {target}. Name a file that ends in .html.")
    try:
        if target.exists() and not _is_page(target):
            raise StorageError(f"{target} exists and is not an HTML page, so it was left alone. Name another file.")
    except OSError as error:
        raise StorageError(f"Cannot read {target}: {error.strerror}. Name another file.") from error


def save(page: str, target: Path) -> None:
    path = target.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".mati-report-", dir=path.parent) as folder:
            draft = Path(folder) / "draft"
            draft.write_text(page, encoding="utf-8")
            replace_file(draft, path)
    except OSError as error:
        raise StorageError(f"Could not write {target}: {error.strerror}. Check its folder.") from error


def _is_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_EMPTY_OR_HTML.match(file.read(1024)))
