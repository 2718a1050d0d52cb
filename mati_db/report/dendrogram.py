"""Draws how an aspect's slots merge, and where the merging stopped."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.cluster import hierarchy

from mati_db.model import slabs
from mati_db.report.charts import GREY, INK, PALETTE, chart


def dendrogram(similarity: pd.DataFrame, slots: pd.DataFrame, height: int) -> go.Figure:
    merges = slabs.dendrogram(similarity.to_numpy(float), slots.aspect.iloc[0])
    kept = len(slots) - slots.part.nunique()
    colours = [PALETTE[part % len(PALETTE)] for part in slots.part]
    for step, left in enumerate(merges[:, 0]):
        colours.append(colours[int(left)] if step < kept else GREY)
    tree = hierarchy.dendrogram(merges, no_plot=True, link_color_func=lambda node: colours[node])

    # Leaves belong at similarity 1, far from every merge. Short stems leave the room to the merges.
    levels = 1 - merges[:, 2]
    margin = max(np.ptp(levels) / 8, 0.005)
    levels = np.array([levels[0] + margin, *levels, levels[-1] - margin])
    links = [
        go.Scatter(x=x, y=np.minimum(1 - np.array(y), levels[0]), mode="lines", line_color=colour, hoverinfo="skip")
        for x, y, colour in zip(tree["icoord"], tree["dcoord"], tree["color_list"], strict=True)
    ]
    order = slots.iloc[hierarchy.leaves_list(merges)]
    positions = [5 + 10 * leaf for leaf in range(len(slots))]
    leaves = go.Scatter(
        x=positions,
        y=[levels[0]] * len(slots),
        mode="markers",
        marker={"size": 9, "color": [colours[slot] for slot in order.slot]},
        hovertext=order.part_label.tolist(),
        hoverinfo="text",
    )
    figure = chart(
        *links,
        leaves,
        height=height,
        xaxis={"tickvals": positions, "ticktext": order.slot_name.tolist(), "tickangle": 0, "tickfont_size": 10},
        yaxis={"title": "similarity at the merge", "autorange": "reversed", "zeroline": False},
    ).update_xaxes(showgrid=False, zeroline=False)
    cut = levels[kept : kept + 2].mean()
    return figure.add_hline(cut, line={"dash": "dash", "width": 1, "color": INK}, annotation_text="cut")
