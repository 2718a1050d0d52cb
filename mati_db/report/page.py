"""Gathers the sections and fills the template."""

from datetime import UTC, datetime

import jinja2
from plotly.offline import get_plotlyjs

from mati_db.report.sections import em, evaluation, glance, person, ranker, rhythms, slabs, tuning
from mati_db.store import Connection, connections, state


def render(con: Connection, user: str | None) -> str:
    # The user comes first, so that an unknown one is refused before the rest is drawn.
    personal = [] if user is None else [person.section(con, user)]
    general = [module.section(con) for module in (glance, slabs, rhythms, em, ranker, tuning, evaluation)]
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("mati_db.report", "assets"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    # Escaped, names in other scripts would take twice the room.
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return templates.get_template("page.html").render(
        name=connections.path_of(con).stem,
        written_at=datetime.now(UTC),
        changes=state.changes(con),
        notices=state.fit_report(con).get("notices", []),
        sections=general + personal,
        plotly=get_plotlyjs(),
    )
