"""The last evaluation."""

import pandas as pd
import plotly.graph_objects as go

from mati_db.report.blocks import Card, Section
from mati_db.report.charts import BLUE, GREY, ORANGE, SHADES, chart
from mati_db.store import Connection, frame

TITLE = "How good the lists are"
TASKS = {
    "here": "A new place, from a point and a time",
    "stranger": "The same, for a stranger",
    "next": "The next visit, given its time",
    "next_untimed": "The next visit, with no time",
}
COLUMNS = {
    "precision": ("Precision", "{:.4f}"),
    "recall": ("Recall", "{:.4f}"),
    "f1": ("F1", "{:.4f}"),
    "ndcg": ("nDCG", "{:.4f}"),
    "failure_rate": ("No hit", "{:.1%}"),
    "coverage": ("Coverage", "{:.1%}"),
    "top_place_share": ("Top place", "{:.0%}"),
    "time_lift": ("Time lift", "{:.2f}×"),
}


def section(con: Connection) -> Section:
    rows = frame(con, "report/last_evaluation")
    if rows.empty:
        lead = "There is no evaluation yet. Run `mati evaluate`, then write this report again."
        return Section("Evaluation", TITLE, lead, [])
    overall = rows[rows.segment == "all"]
    run = overall.iloc[0]
    lead = (
        f"On {run.run_on}, each model gave ten places to {run.users:,} users, and was judged on the visits that the "
        f"`{run.protocol}` protocol had hidden from it."
    )
    if run.predates_fit:
        lead += " The model has been fitted again since; `mati evaluate` brings this up to date."
    lead += (
        " `ubcf` ranks by similar users, and `usg` adds friends and distance. `ubcft` and `usgt` add weekday and"
        " weekend quotas to those, `mati` adds slabs to `usg`, and `mati_plus` is the learnt default."
    )
    cards = [_differences(overall), _segments(rows, overall), _table(overall), *_tasks(con)]
    return Section("Evaluation", TITLE, lead, cards)


def _tasks(con: Connection) -> list[Card]:
    rows = frame(con, "report/last_tasks")
    columns = {"Task": rows.task.map(TASKS), "Visits": rows.visits.map("{:,}".format)}
    columns |= {f"In the top {n}": rows[f"acc_{n}"].map("{:.1%}".format) for n in (1, 5, 10)}
    columns |= {"nDCG": rows.ndcg.map("{:.4f}".format), "A simple rule's": rows.baseline_ndcg.map("{:.4f}".format)}
    reading = (
        "Each hidden visit was asked of `mati_plus` knowing only what came before it. The rule picks what is popular, "
        "near and busy at that hour, and for the next visit puts the user's own recent places first."
    )
    return [Card("Single visits", reading, width="full", table=pd.DataFrame(columns))] if len(rows) else []


def _differences(overall: pd.DataFrame) -> Card:
    mean, low, high = overall.ndcg_vs_usg, overall.ndcg_vs_usg_low, overall.ndcg_vs_usg_high
    colours = [BLUE if least > 0 else ORANGE if most < 0 else GREY for least, most in zip(low, high, strict=True)]
    dots = go.Scatter(
        x=mean,
        y=overall.model,
        mode="markers",
        marker={"size": 11, "color": colours},
        error_x={"array": high - mean, "arrayminus": mean - low, "color": GREY, "thickness": 1.5},
        hovertemplate="%{y}: %{x:+.4f}<extra></extra>",
    )
    return Card(
        "Against usg, with 95% intervals",
        "Right of the line is better. A grey dot's interval includes 0, so its difference may be chance.",
        chart(dots, xaxis_title="nDCG@10 minus that of usg", yaxis_autorange="reversed"),
    )


def _segments(rows: pd.DataFrame, overall: pd.DataFrame) -> Card:
    segments = rows.dropna(subset="fewest_places").sort_values("fewest_places").segment.unique()
    bars = []
    for segment, colour in zip(segments, SHADES[2:], strict=False):
        own = rows[rows.segment == segment].set_index("model").loc[overall.model]
        name = f"{segment} ({own.users.iloc[0]:,})"
        bars.append(go.Bar(x=own.index, y=own.ndcg, name=name, marker_color=colour, hovertemplate="%{y:.4f}"))
    return Card(
        "By how much was known of the user",
        "Taller is better. The lightest bars are the users with the fewest places; brackets count the users.",
        chart(*bars, showlegend=True, yaxis_title="nDCG@10"),
    )


def _table(overall: pd.DataFrame) -> Card:
    columns = {title: overall[name].map(form.format, na_action="ignore") for name, (title, form) in COLUMNS.items()}
    reading = (
        "No hit is the share of users whose list missed altogether, and coverage the share of places in any list. "
        "Top place is the share of lists that hold the commonest. "
        "Time lift is the factor by which nDCG grows when the time of the visit is given."
    )
    table = pd.DataFrame({"Model": overall.model, **columns}).astype("string").fillna("")
    return Card("All measures, for lists of ten", reading, width="full", table=table)
