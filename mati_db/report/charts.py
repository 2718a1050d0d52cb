"""The look that all charts share, and the shapes that several sections draw."""

import html
from typing import Any

import pandas as pd
import plotly.graph_objects as go

INK, GREY, RULE = "#1d2733", "#8793a1", "#e8ebef"
BLUE, ORANGE, TEAL, GOLD = "#2b6cb0", "#dd6b3d", "#2f9e8f", "#e3b23c"
PALETTE = [BLUE, ORANGE, TEAL, GOLD, "#8a6bbe", "#d1608f", "#74a942", "#53b0d9", "#a5765a", "#6b7a8f"]
SHADES = ["#f5f8fa", "#c3e2e4", "#6db8c9", "#2b6cb0", "#182f5c"]
DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
COLOUR_BAR = {"thickness": 8, "outlinewidth": 0, "xpad": 4}

_AXIS = {
    "automargin": True,
    "fixedrange": True,
    "gridcolor": RULE,
    "zerolinecolor": GREY,
    "zerolinewidth": 1,
    "ticks": "",
    "ticklabelstandoff": 4,
    "title": {"standoff": 8},
}
_TEMPLATE = go.layout.Template(
    layout={
        "font": {"family": "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif", "size": 12, "color": "#4b5866"},
        "colorway": PALETTE,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "hoverlabel": {"bgcolor": "white", "bordercolor": GREY, "font": {"color": INK}},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
        "showlegend": False,
        # Labels such as "7" name a slot or a category; they are not positions.
        "autotypenumbers": "strict",
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
)


def chart(*traces: Any, height: int = 300, **layout: Any) -> go.Figure:
    return go.Figure(traces, {"template": _TEMPLATE, "height": height}).update_layout(**layout)


def literal(text: str) -> str:
    """Users' text for a Plotly label, which would otherwise be read as HTML."""
    return html.escape(text, quote=False)


def heat_map(values: pd.DataFrame, hover: str, height: int = 300, **options: Any) -> go.Figure:
    """The frame as it prints: its index down the side, from the top, and its columns along the bottom."""
    defaults = {"colorscale": SHADES, "colorbar": COLOUR_BAR, "xgap": 1, "ygap": 1, "hoverongaps": False}
    cells = go.Heatmap(
        z=values.to_numpy(float),
        x=[str(name) for name in values.columns],
        y=[str(name) for name in values.index],
        hovertemplate=f"{hover}<extra></extra>",
        **defaults | options,
    )
    return chart(
        cells,
        height=height,
        xaxis={"type": "category", "showgrid": False, "tickangle": 0},
        yaxis={"type": "category", "showgrid": False, "autorange": "reversed"},
    )


def week_map(counts: pd.DataFrame, height: int = 260) -> go.Figure:
    """Draws the rows of sql/report/week.sql."""
    week = counts.pivot(index="weekday", columns="hour_of_day", values="checkins")
    week = week.reindex(index=range(7), columns=range(24)).fillna(0).set_axis(DAYS)
    return heat_map(week, "%{y} %{x}h: %{z:,} check-ins", height, zmin=0).update_xaxes(title="local hour", dtick=2)
