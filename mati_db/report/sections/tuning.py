"""The curves from which α, β, φ and the Ψ range were chosen."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from mati_db.report.blocks import Card, Section
from mati_db.report.charts import BLUE, COLOUR_BAR, INK, ORANGE, chart, heat_map
from mati_db.store import Connection, frame, state

TITLES = {
    "alpha": "α, the weight of friends",
    "beta": "β, the weight of distance",
    "phi": "φ, the weight of Ψ against depth",
    "psi_range": "The Ψ range in which time is used",
}


def section(con: Connection) -> Section:
    fixed, values = state.stored_settings(con, "set", "preset"), state.stored_settings(con, "tuned", "prior")
    cards = []
    for name, title in TITLES.items():
        curve = frame(con, "report/tuning_curve", parameter=name)
        if name in fixed:
            reading = f"Fixed at {_shown(fixed[name])}. To tune it, run `mati fit` with no `{name}` and no `preset`."
            cards.append(Card(title, reading))
        elif curve.empty:
            reading = f"Its prior, {_shown(values[name])}, stands. Load more check-ins and run `mati fit` to tune it."
            cards.append(Card(title, reading))
        else:
            cards.append((_ranges if name == "psi_range" else _curve)(title, curve, values[name]))
    lead = (
        "The paper's models have four settings, chosen in turn by F1@5 on hidden visits: α and β for `usg`, then φ and "
        "the range for `mati`. Ψ is the overlap between a user's slabs and a place's."
    )
    return Section("Tuning", "Tuning the paper's models", lead, cards)


def _shown(value: Any) -> str:
    if value is None:
        return "an empty range"
    return "{:g}–{:g}".format(*value) if isinstance(value, list) else f"{value:g}"


def _curve(title: str, curve: pd.DataFrame, chosen: float) -> Card:
    is_chosen = (curve["value"] - chosen).abs() < 1e-9
    line = go.Scatter(
        x=curve["value"],
        y=curve.f1,
        mode="lines+markers",
        marker={"size": 6 + 7 * is_chosen, "color": is_chosen.map({True: ORANGE, False: BLUE}), "opacity": 1},
        hovertemplate="%{x}: F1@5 %{y:.4f}<extra></extra>",
    )
    figure = chart(line, height=270, xaxis={"dtick": 0.1, "zeroline": False, "title": title[0]}, yaxis_title="F1@5")
    if curve.f1.nunique() == 1:
        figure.update_yaxes(range=[0, 2 * curve.f1.max() or 1])
        return Card(title, f"The line is flat, so this setting makes no difference here. It stays {chosen:g}.", figure)
    return Card(title, f"Higher is better. The orange dot is the chosen value, {chosen:g}.", figure)


def _ranges(title: str, curve: pd.DataFrame, chosen: list[float] | None) -> Card:
    gains = curve.pivot(index="value", columns="upper_value", values="gain")
    errors = curve.pivot(index="value", columns="upper_value", values="standard_error")
    limit = curve.gain.abs().max() or 1
    figure = heat_map(
        gains,
        "%{y} to %{x}: %{z:+.4f} ± %{customdata:.4f}",
        270,
        customdata=errors.fillna(0).to_numpy().tolist(),
        colorscale=[ORANGE, "#f1f2f4", BLUE],
        colorbar=COLOUR_BAR | {"tickformat": ".2~g"},
        zmin=-limit,
        zmax=limit,
    ).update_layout(xaxis_title="upper end", yaxis_title="lower end")
    reading = "Blue ranges beat `usg` in F1@5. "
    if chosen is None:
        return Card(title, reading + "None won by a standard error, so `mati` gives the lists of `usg`.", figure)
    y, x = (gains.index < chosen[0]).sum(), (gains.columns.to_numpy() < chosen[1]).sum()
    figure.add_shape(type="rect", x0=x - 0.5, x1=x + 0.5, y0=y - 0.5, y1=y + 0.5, line_color=INK, line_width=2)
    return Card(title, f"{reading}The box is the chosen one, {_shown(chosen)}.", figure)
