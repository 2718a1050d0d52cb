"""Whether EM settled, and whom it learnt to trust for the time of a visit."""

import plotly.graph_objects as go

from mati_db.report.blocks import Card, Section
from mati_db.report.charts import BLUE, INK, ORANGE, TEAL, chart
from mati_db.store import Connection, frame, state

BUCKETS = ["0", "1–2", "3–14", "15–62", "63+"]
SOURCES = {"user": ORANGE, "place": BLUE, "rhythm": TEAL, "crowd": "#c9d0d8"}


def section(con: Connection) -> Section:
    lead = (
        "The chance that a visit falls in a slab mixes four sources: the user's own times, the place's, its rhythm's "
        "and the crowd's. One EM run finds the rhythms, and another learns the mix on hidden visits."
    )
    return Section("EM", "When a visit will happen", lead, [_source_weights(con), _convergence(con)])


def _source_weights(con: Connection) -> Card:
    rows = frame(con, "report/source_weights")
    users = [f"user with {BUCKETS[bucket]} places" for bucket in rows.user_bucket]
    places = [BUCKETS[bucket] for bucket in rows.place_bucket]
    bars = [
        go.Bar(x=[users, places], y=rows[f"{name}_weight"], name=name, marker_color=colour, hovertemplate="%{y:.0%}")
        for name, colour in SOURCES.items()
    ]
    figure = chart(*bars, height=330, barmode="stack", showlegend=True, yaxis={"tickformat": ".0%", "range": [0, 1]})
    figure.update_xaxes(title="visitors of the place, for each kind of user", tickfont_size=11, showdividers=False)
    for edge in range(len(BUCKETS), len(rows), len(BUCKETS)):
        figure.add_vline(edge - 0.5, line={"color": INK, "width": 1})
    reading = "Each bar is one mix. The more that is known of a user or a place, the more its own times can count."
    if not state.fit_report(con).get("validation"):
        reading += " These are priors, since the log was too small to split. Load more check-ins and run `mati fit`."
    return Card("Source weights", reading, figure, "full")


def _convergence(con: Connection) -> Card:
    lines = []
    for stage, run in frame(con, "report/em_progress").groupby("stage"):
        outcome = "converged" if run.converged.any() else "stopped unconverged"
        lines.append(
            go.Scatter(
                x=run.step,
                y=run.progress,
                customdata=run.objective,
                name=f"{str(stage).replace('_', ' ')}: {outcome} at step {len(run)}",
                mode="lines" if len(run) > 1 else "markers",
                hovertemplate="step %{x}: objective %{customdata:,.2f}<extra></extra>",
            )
        )
    figure = chart(*lines, height=250, showlegend=True)
    figure.update_xaxes(title="step (log scale)", type="log", dtick="D2", minorloglabels="complete")
    figure.update_yaxes(title="share of the final gain", tickformat=".0%")
    reading = "Each line is a run's log-likelihood, from its first step to its last. It should rise, then level off."
    return Card("Convergence", reading, figure, "full")
