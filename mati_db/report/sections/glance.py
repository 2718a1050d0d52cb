"""The data at a glance."""

from dataclasses import replace

import plotly.graph_objects as go

from mati_db.errors import QueryError
from mati_db.report.blocks import Card, Section
from mati_db.report.charts import chart, literal, week_map
from mati_db.report.maps import overview_and_close_ups
from mati_db.store import Connection, frame, record


def section(con: Connection) -> Section:
    sizes, thin = record(con, "admin/contents"), record(con, "report/sparsity")
    if not sizes["checkins"]:
        raise QueryError("No check-in is left to report on. Run `mati load`, then `mati fit`.")
    facts = {
        "check-ins": f"{sizes['checkins']:,}",
        "users": f"{sizes['users']:,}",
        "places": f"{sizes['places']:,}",
        "friendships": f"{sizes['friendships']:,}",
        "density: user–place pairs with a visit": f"{100 * thin['density']:.2g}%",
        "cold start: users with under 5 places": f"{thin['cold_users']:.0%}",
        "of visited places have one visitor": f"{thin['lone_places']:.0%}",
    }
    week = Card(
        "The week by hour",
        "Darker hours have more check-ins, by the clock at the place. Busy small hours suggest a wrong time zone.",
        week_map(frame(con, "report/week", who=None)),
        "full",
    )
    categories = _categories(con)
    cards = [*_maps(con), week, replace(_activity(con), width=categories.width), categories]
    lead = f"Check-ins from {sizes['first_checkin']:%-d %B %Y} to {sizes['last_checkin']:%-d %B %Y}."
    return Section("Data", "The data at a glance", lead, cards, facts)


def _maps(con: Connection) -> list[Card]:
    title = "Where the check-ins are"
    located = frame(con, "report/visited_places", who=None).dropna(subset=["latitude", "longitude"])
    if located.empty:
        reading = "No visited place has coordinates, other than private ones. Add them with `mati load --table pois`."
        return [Card(title, reading, width="full")]
    overview, close_ups = overview_and_close_ups(con, located)
    return [
        Card(
            title,
            "Larger dots have more check-ins. Flags number the busiest areas. Private places are left out.",
            overview,
        ),
        Card("The busiest areas", "Choose an area, hover for names and drag to zoom.", close_ups),
    ]


def _activity(con: Connection) -> Card:
    rows = frame(con, "report/activity")
    bars = go.Bar(x=rows.places, y=rows.users, hovertemplate="%{y:,} users with %{x} places<extra></extra>")
    return Card(
        "How much is known of each user",
        "Bars on the left are the users of whom the model knows least.",
        chart(bars, height=260, xaxis_title="places visited", yaxis_title="users"),
    )


def _categories(con: Connection) -> Card:
    title, rows = "The commonest categories", frame(con, "report/categories")
    if rows.empty:
        return Card(title, "No visited place has a category. Add them with `mati load --table pois`.", width="full")
    bars = go.Bar(
        x=rows.checkins,
        y=rows.index,
        orientation="h",
        text=[literal(name) for name in rows.category],
        textposition="none",
        hovertemplate="%{text}: %{x:,} check-ins<extra></extra>",
    )
    names = {"tickvals": list(rows.index), "ticktext": [literal(name[:32]) for name in rows.category]}
    axis = {"autorange": "reversed", "showgrid": False, "zeroline": False}
    figure = chart(bars, height=260, xaxis_title="check-ins", yaxis=names | axis)
    return Card(title, "Longer bars have more check-ins. At most ten categories are shown.", figure)
