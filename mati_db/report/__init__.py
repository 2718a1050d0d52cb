"""One self-contained HTML page about the data and the model."""

from importlib.util import find_spec
from pathlib import Path

from mati_db.cells import as_text
from mati_db.errors import MatiError
from mati_db.report.saving import check_target, save
from mati_db.store import Connection, state


def write(con: Connection, target: Path, user: object = None) -> Path:
    """Replace `target` with the page. It names no user but `user`."""
    if not all(find_spec(package) for package in ("jinja2", "plotly")):
        raise MatiError("The report needs Plotly and Jinja. Install mati_db with its `report` extra.")
    from mati_db.report.page import render

    check_target(target)
    state.require_model(con)
    save(render(con, None if user is None else as_text(user).strip()), target)
    return target
