"""The weights of mati_plus."""

import plotly.graph_objects as go

from mati_db.report.blocks import Card, Section
from mati_db.report.charts import BLUE, GREY, ORANGE, chart
from mati_db.store import Connection, frame, state

PANELS = {"weight": "weight for a user with 15 places", "activity_slope": "change as users get more active"}


def section(con: Connection) -> Section:
    rows = frame(con, "report/ranker")
    labels = [f"{row.meaning}  <span style='color:{GREY}'>{row.signal}</span>" for row in rows.itertuples()]
    bars = [
        go.Bar(
            x=rows[column],
            y=labels,
            xaxis=axis,
            orientation="h",
            marker_color=[BLUE if value >= 0 else ORANGE for value in rows[column]],
            hovertemplate="%{y}: %{x:+.2f}<extra></extra>",
        )
        for column, axis in zip(PANELS, ("x", "x2"), strict=True)
    ]
    figure = chart(
        *bars,
        height=70 + 24 * len(rows),
        yaxis={"autorange": "reversed", "showgrid": True},
        xaxis={"domain": [0, 0.56], "title": PANELS["weight"]},
        xaxis2={"domain": [0.62, 1], "title": PANELS["activity_slope"], "anchor": "y"},
    )
    lead = "The default model, `mati_plus`, ranks each user's pool by a weighted sum of signals. "
    if state.fit_report(con).get("validation"):
        lead += "The weights were learnt on hidden visits."
    else:
        lead += "These are priors, since the log was too small to split. Load more check-ins and run `mati fit`."
    lead += " The view `visit_weights` has those that a time, a point or a return adds."
    reading = (
        "More of a blue signal lifts a place, and more of an orange one lowers it. Their scales differ, so a longer "
        "bar need not matter more; `db.ablate()` measures that. A signal with no data keeps its prior weight."
    )
    return Section("Ranker", "What the ranker weighs", lead, [Card("Weights by signal", reading, figure, "full")])
