"""Gives nested values columns of their own, such as venue.id, and each geometry a latitude and a longitude."""

import json
import re
from collections.abc import Iterator
from typing import Any

from duckdb import ConstantExpression, Expression, FunctionExpression, SQLExpression

from mati_db.ingest import layouts, limits
from mati_db.ingest.fields import Table
from mati_db.ingest.grid import Grid

_OSM_KIND = re.compile(r"(properties\.|tags\.)+(amenity|shop|tourism|leisure|historic|office|craft)")


def flatten(table: Table, grid: Grid) -> None:
    """The first part of a nested column takes its place, so that no other moves."""
    if not grid.header:
        return
    columns = list(zip(grid.header, grid.columns(), strict=True))
    for i in [i for i in range(grid.width) if i in grid.nested or layouts.holds(grid, i, "json", share=1)]:
        cell = SQLExpression(f"try_cast(c{i} as json)")
        shape = grid.rows.filter("flaw is null").aggregate([FunctionExpression("json_group_structure", cell)])
        leaves = _leaves(grid.header[i], "$", json.loads(shape.fetchall()[0][0] or "null"))
        parts = [(name, _extracted(cell, path, kind)) for name, path, kind in leaves]
        if len(columns) + len(parts) > limits.COLUMNS // 2:
            # OpenStreetMap's tags alone run to thousands.
            parts = [part for part in parts if table.knows(key := part[0]) or "geom" in key or _OSM_KIND.match(key)]
        columns[i], *further = parts or [columns[i]]
        columns += further
    grid.header = [name for name, _ in columns]
    grid.set_columns([column for _, column in columns])
    if kinds := [f"c{i}" for i, name in enumerate(grid.header) if _OSM_KIND.fullmatch(name)]:
        grid.add_columns({"category of tags": SQLExpression(f"coalesce({', '.join(kinds)})")})
    for i, name in enumerate(list(grid.header)):
        is_geojson = name.endswith("coordinates") and f"{name.removesuffix('coordinates')}type" in grid.header
        if is_geojson or layouts.holds(grid, i, "geometry"):
            axes = {"latitude": 2, "longitude": 1}
            grid.add_columns({f"{axis} of {name}": SQLExpression(f"load_middle(c{i}, {axes[axis]})") for axis in axes})


def _leaves(name: str, path: str, shape: Any) -> Iterator[tuple[str, str, Any]]:
    if isinstance(shape, dict):
        for key in filter(None, shape):
            yield from _leaves(f"{name}.{key}".lstrip("."), f"{path}.{json.dumps(key, ensure_ascii=False)}", shape[key])
    elif isinstance(shape, list) and not path.endswith("[*]"):
        yield from _leaves(name, f"{path}[*]", shape[0])
    else:
        yield name, path, shape


def _extracted(cell: Expression, path: str, kind: Any) -> Expression:
    value = FunctionExpression("json_extract_string", cell, ConstantExpression(path))
    if "[*]" in path:
        return FunctionExpression("array_to_string", value, ConstantExpression(", "))
    return FunctionExpression("load_whole_number", value) if kind == "DOUBLE" else value
