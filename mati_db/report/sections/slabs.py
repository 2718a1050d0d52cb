"""How time was cut into slabs."""

import numpy as np
import pandas as pd
from plotly.colors import find_intermediate_color, hex_to_rgb, label_rgb

from mati_db.report.blocks import Card, Section
from mati_db.report.charts import INK, PALETTE, heat_map
from mati_db.report.dendrogram import dendrogram
from mati_db.report.grid import as_matrix, slab_grid
from mati_db.store import Connection, frame


def section(con: Connection) -> Section:
    count = len(con.table("slabs"))
    cards = []
    for aspect, slots in frame(con, "report/slots").groupby("aspect", sort=False):
        cards += _aspect_cards(str(aspect).replace("_", " "), slots, frame(con, "report/slot_pairs", aspect=aspect))
    lead = (
        "Two slots of time are alike when the same people visit the same places in both. Alike slots are merged, and a "
        "slab is one group from each aspect. "
    )
    if count == 1:
        lead += "All time is one slab here, so time changes no ranking. Load more check-ins or raise `slab_counts`, "
        return Section("Slabs", "Slabs of time", lead + "then run `mati fit`.", cards)
    return Section("Slabs", "Slabs of time", f"{lead}This model has {count} slabs.", [*cards, _grid(con)])


def _aspect_cards(name: str, slots: pd.DataFrame, pairs: pd.DataFrame) -> list[Card]:
    if pairs.is_imputed[pairs.slot_a != pairs.slot_b].all():
        reading = "Too few users check in across these slots to compare them. Load more check-ins and run `mati fit`."
        return [Card(f"Similarity by {name}", reading, width="full")]
    pairs = pairs.assign(basis=np.where(pairs.is_imputed, "estimated", pairs.support.astype(str) + " users"))
    similarity, basis = (pairs.pivot(index="slot_a", columns="slot_b", values=key) for key in ("similarity", "basis"))
    names, height = slots.slot_name.tolist(), 400 if len(slots) > 12 else 270
    # The diagonal is always 1, and would take up most of the colour scale.
    shown = similarity.mask(np.eye(len(names), dtype=bool)).set_axis(names).set_axis(names, axis="columns")
    heat = heat_map(shown, "%{y} and %{x}: %{z:.3f} (%{text})", height, text=basis.to_numpy().tolist())
    heat.update_layout(xaxis_tickfont_size=10, yaxis_tickfont_size=10)
    return [
        Card(f"Similarity by {name}", "Darker pairs are more alike; a dark block is a stretch of like habits.", heat),
        Card(
            f"Groups by {name}: {slots.part.nunique()} from {len(slots)} slots",
            "Slots that join lower are more alike. Each branch under the cut is one group.",
            dendrogram(similarity, slots, height),
        ),
    ]


def _grid(con: Connection) -> Card:
    grid, left_out = slab_grid(con)
    cells = grid.drop_duplicates(["y", "x"])
    cells = cells.assign(patch=pd.factorize(cells.slab_id)[0])
    patches = cells.drop_duplicates("patch")
    colours = [_tint(hue, shade / (cells.y_part.max() + 1)) for hue, shade in patches[["x_part", "y_part"]].to_numpy()]
    figure = heat_map(
        as_matrix(cells, "patch"),
        "%{y} %{x} is in %{customdata}",
        40 + 34 * cells.y.nunique(),
        customdata=as_matrix(cells, "label").to_numpy().tolist(),
        text=as_matrix(cells, "slab_id").to_numpy().tolist(),
        texttemplate="" if left_out else "%{text}",
        textfont={"color": INK, "size": 11},
        colorscale=[((patch + end) / len(colours), colour) for patch, colour in enumerate(colours) for end in (0, 1)],
        zmin=-0.5,
        zmax=len(colours) - 0.5,
        showscale=False,
    )
    reading = "Neighbouring cells of one colour and shade are one slab. Colours repeat. "
    reading += f"Each is cut further by {', '.join(left_out)}." if left_out else "The number is its `slab_id`."
    return Card("The slabs on a grid", reading, figure, "full")


def _tint(hue: int, shade: float) -> str:
    colour = hex_to_rgb(PALETTE[hue % len(PALETTE)])
    return str(label_rgb([round(part) for part in find_intermediate_color(colour, (255,) * 3, 0.25 + 0.7 * shade)]))
