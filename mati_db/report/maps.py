"""Maps without tiles: places on plain axes of longitude and latitude, at true proportions."""

import math
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from mati_db.report.charts import BLUE, INK, ORANGE, RULE, chart, literal
from mati_db.store import Connection, frame, record

CITY_DEGREES = 0.25
LEAST_DEGREES = 0.02
DOTS_ACROSS = 160
GOLDEN_ANGLE = 2.4


def overview_and_close_ups(con: Connection, located: pd.DataFrame) -> tuple[go.Figure, go.Figure]:
    """All places, with the busy areas numbered, and each area alone: a country's cities, or a city's centres."""
    box = record(con, "report/map_bounds", located=located)
    span = max(box["north"] - box["south"], box["east"] - box["west"], LEAST_DEGREES)
    reach = min(span / 14, CITY_DEGREES)
    areas = frame(con, "report/map_areas", located=located, reach=reach)
    areas = areas.assign(number=areas.index + 1)

    overview = _map(box["south"] / 2 + box["north"] / 2, _dots(con, located, span))
    overview.update_layout(annotations=_flags(areas, "number"))
    overview.update_xaxes(range=[box["west"] - span / 20, box["east"] + span / 20])
    overview.update_yaxes(range=[box["south"] - span / 20, box["north"] + span / 20])

    views, buttons = [], []
    for area in areas.to_dict("records"):
        north, east = located.latitude - area["latitude"], located.longitude - area["longitude"]
        inside = located[(north.abs() <= reach) & (east.abs() <= 1.3 * reach * _stretch(area["latitude"]))]
        views.append(_dots(con, inside, 2 * reach).update(visible=area["number"] == 1))
        axes = {"xaxis.autorange": True, "yaxis.autorange": True, "yaxis.scaleratio": _stretch(area["latitude"])}
        label = f"{area['number']}. Around {literal(area['place'][:32])}"
        shown = {"visible": (areas.number == area["number"]).tolist()}
        buttons.append({"label": label, "method": "update", "args": [shown, axes]})
    menu = {"buttons": buttons, "x": 0, "xanchor": "left", "y": 1.02, "yanchor": "bottom"}
    close_ups = _map(areas.latitude[0], *views)
    return overview, close_ups.update_layout(updatemenus=[menu | {"bgcolor": "white", "bordercolor": RULE}])


def personal_map(con: Connection, visited: pd.DataFrame, recommended: pd.DataFrame) -> go.Figure:
    targets = go.Scatter(
        x=recommended.longitude,
        y=recommended.latitude,
        hovertext=[literal(name) for name in recommended.place],
        hoverinfo="text",
        mode="markers",
        marker={"size": 8, "color": ORANGE},
    )
    figure = _map(visited.latitude.median(), _dots(con, visited, LEAST_DEGREES), targets)
    return figure.update_layout(annotations=_flags(recommended, "rank"))


def _flags(places: pd.DataFrame, number: str) -> list[dict[str, Any]]:
    """Each number leans its own way, so that those of neighbouring places stay apart."""
    return [
        {
            "x": place["longitude"],
            "y": place["latitude"],
            "ax": 28 * math.cos(GOLDEN_ANGLE * place[number]),
            "ay": -28 * math.sin(GOLDEN_ANGLE * place[number]),
            "text": f" {place[number]} ",
            "hovertext": literal(place["place"]),
            "font": {"color": INK, "size": 10},
            "bgcolor": "white",
            "bordercolor": ORANGE,
            "arrowcolor": ORANGE,
            "arrowwidth": 1,
            "arrowhead": 0,
        }
        for place in places.to_dict("records")
    ]


def _dots(con: Connection, located: pd.DataFrame, span: float) -> go.Scatter:
    dots = frame(con, "report/map_dots", located=located, step=span / DOTS_ACROSS)
    others = [f" and {count:,} nearby" if count else "" for count in dots.other_places]
    return go.Scatter(
        x=dots.longitude.astype("float32"),
        y=dots.latitude.astype("float32"),
        text=[literal(name[:40]) + more for name, more in zip(dots.place, others, strict=True)],
        customdata=dots.checkins,
        hovertemplate="%{text}<br>%{customdata:,} check-ins<extra></extra>",
        mode="markers",
        marker={
            "size": (3 + 19 * (dots.checkins / dots.checkins.max()) ** 0.5).astype("float32"),
            "color": BLUE,
            "opacity": 0.45,
            "line": {"width": 0},
        },
    )


def _map(latitude: float, *traces: Any) -> go.Figure:
    axis = {"fixedrange": False, "zeroline": False, "ticksuffix": "°", "nticks": 7}
    in_proportion = {"scaleanchor": "x", "scaleratio": _stretch(latitude)}
    return chart(*traces, height=440, margin_t=36, xaxis=axis, yaxis=axis | in_proportion)


def _stretch(latitude: float) -> float:
    """How much longer a degree of latitude is than one of longitude. It is capped near the poles."""
    return 1 / max(math.cos(math.radians(latitude)), 0.1)
