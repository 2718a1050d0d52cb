"""What a page is made of. The template escapes all text in these, and shows `backticked` prose as code."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd
from plotly.graph_objects import Figure


@dataclass(frozen=True)
class Card:
    """`reading` says how to read the figure or table, or why there is none. `items` are (name, aside) pairs."""

    title: str
    reading: str
    figure: Figure | None = None
    width: Literal["third", "half", "full"] = "half"
    table: pd.DataFrame | None = None
    items: list[tuple[str, str]] = field(default_factory=list)

    def figure_data(self) -> Any:
        return self.figure and json.loads(self.figure.to_json())


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    lead: str
    cards: list[Card]
    facts: dict[str, str] = field(default_factory=dict)
