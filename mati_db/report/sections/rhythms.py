"""The rhythms that EM found, with their typical places."""

import pandas as pd

from mati_db.report.blocks import Card, Section
from mati_db.report.charts import heat_map
from mati_db.report.grid import as_matrix, slab_grid
from mati_db.store import Connection, frame

TITLE = "Rhythms of places"


def section(con: Connection) -> Section:
    grid, left_out = slab_grid(con)
    lead = "A rhythm is a pattern of busy times that many places share. A place with few visits borrows its rhythm's. "
    if grid.slab_id.nunique() == 1:
        lead += "With one slab, all rhythms are the same. Run `mati fit` with more check-ins or higher `slab_counts`."
        return Section("Rhythms", TITLE, lead, [])
    lead += "Under each are its most typical places."
    if left_out:
        lead += f" The grids sum over {', '.join(left_out)}."
    places = frame(con, "report/typical_places").astype({"category": "string"}).fillna({"category": ""})
    rhythms = frame(con, "report/rhythm_cells", grid=grid).groupby("rhythm", sort=False)
    followed = set(places.rhythm)
    cards = [_card(cells, places[places.rhythm == rhythm]) for rhythm, cells in rhythms if rhythm in followed]
    if unused := len(rhythms) - len(cards):
        lead += f" Rhythms that are no place's likeliest are left out: {unused} of {len(rhythms)}."
    return Section("Rhythms", TITLE, lead, cards)


def _card(cells: pd.DataFrame, places: pd.DataFrame) -> Card:
    peak = cells.iloc[cells.share.to_numpy().argmax()]
    figure = heat_map(as_matrix(cells, "share"), "%{y} %{x}: %{z:.2%} of visits", 150, showscale=False, zmin=0)
    figure.update_layout(font_size=10, xaxis_dtick=1 + cells.x.max() // 10)
    return Card(
        f"Rhythm {peak.rhythm}: {peak.weight:.1%} of places",
        f"Darker is busier. Peak: {peak.label}.",
        figure,
        "third",
        items=list(zip(places.place, places.category, strict=True)),
    )
