"""A query's arguments, as Python callers give them and as the SQL takes them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from mati_db.cells import as_id
from mati_db.errors import QueryError

DEFAULT_MODEL = "mati_plus"
SHORTLIST_LENGTH = 20


class Request(NamedTuple):
    n: Any = 10
    model: Any = DEFAULT_MODEL
    visit_time: Any = None
    near: Any = None
    radius_km: Any = None
    categories: Any = None
    exclude_pois: Any = None
    only_pois: Any = None

    def for_sql(self) -> dict[str, Any]:
        near_lat, near_lon = as_point(self.near)
        return {
            "n": as_number(self.n, "n"),
            "model": as_id(self.model) or DEFAULT_MODEL,
            "visit_time": as_id(self.visit_time),
            "near_lat": near_lat,
            "near_lon": near_lon,
            "radius_km": as_number(self.radius_km, "radius_km"),
            "categories": as_list(self.categories),
            "exclude_pois": as_list(self.exclude_pois),
            "only_pois": as_list(self.only_pois),
        }


def one_id(value: Any, name: str) -> str | None:
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise QueryError(f"{name} must be one id, not a {type(value).__name__}. For many users, call recommend_batch.")
    return as_id(value)


def as_number(value: Any, name: str) -> float | None:
    try:
        return None if value is None else float(value)
    except (TypeError, ValueError):
        raise QueryError(f"{name} must be a number, not {value!r}.") from None


def as_point(near: Any) -> tuple[float, float] | tuple[None, None]:
    if near is None:
        return None, None
    try:
        latitude, longitude = map(float, near.split(",") if isinstance(near, str) else near)
    except (TypeError, ValueError):
        raise QueryError(f"near must be a latitude and a longitude, such as 40.74,-73.99, not {near!r}.") from None
    return latitude, longitude


def as_list(values: Any) -> list[str] | None:
    """A single id or category is a list of one."""
    if values is None:
        return None
    if hasattr(values, "to_pylist"):
        values = values.to_pylist()
    many = isinstance(values, Iterable) and not isinstance(values, str)
    return [one_id(value, "Each item of a list") or "" for value in (values if many else [values])]
