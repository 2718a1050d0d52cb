"""Catalogues in the shapes that their publishers use. All rows are synthetic."""

import json
import struct

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

PLACES = [("a", "Café Olé", "Bars", 40.72, -74.0), ("b", "Joe's", "Cafes", 40.75, -73.99)]
FACTS = "select poi_id, name, category, latitude, longitude from pois order by poi_id"


def wkb(latitude, longitude):
    return struct.pack("<BIdd", 1, 1, longitude, latitude)


def feature(key, name, kind, latitude, longitude):
    geometry = {"type": "Point", "coordinates": [longitude, latitude, 12.5]}
    return {"type": "Feature", "id": key, "properties": {"name": name, "category": kind}, "geometry": geometry}


def overture(key, name, kind, latitude, longitude):
    categories = {"primary": kind, "alternate": ["Nightlife", "Food"]}
    sources = [{"dataset": "meta", "update_time": "2024-01-01"}]
    return {
        "id": key,
        "geometry": wkb(latitude, longitude),
        "names": {"primary": name},
        "categories": categories,
        "sources": sources,
    }


def swarm(key, name, kind, latitude, longitude):
    place = {"id": key, "name": name, "location": {"lat": latitude, "lng": longitude}}
    venue = place | {"categories": [{"id": "k", "name": kind}]}
    return {"id": "c", "createdAt": 1709280000, "user": {"id": "u"}, "reply": {"time": 1709290000}, "venue": venue}


def osm(key, name, kind, latitude, longitude):
    tags = {"name": name, "amenity" if key == "a" else "shop": kind, "FIXME": "x", "fixme": "y", 'odd "key"': 1} | {
        f"t{i}": i for i in range(1200)
    }
    return {"type": "node", "id": key, "lat": latitude, "lon": longitude, "tags": tags}


def each(shape):
    return [shape(*place) for place in PLACES]


def with_geometry(spell):
    return "id;name;category;geom\n" + "".join(f'{a};{b};{c};"{spell(lat, lon)}"\n' for a, b, c, lat, lon in PLACES)


TEXTS = {
    "geojson": json.dumps({"type": "FeatureCollection", "features": each(feature)}),
    "geojson by line": '{\n"type": "FeatureCollection",\n"features": [\n'
    + ",\n".join(map(json.dumps, each(feature)))
    + "\n]\n}\n",
    "geojson lines": "\n".join(map(json.dumps, each(feature))),
    "objects from jq": "\n".join(json.dumps(item, indent=2) for item in each(feature)),
    "overpass": json.dumps({"version": 0.6, "elements": each(osm)}, indent=1),
    "wkt": with_geometry(lambda lat, lon: f"POINT ({lon} {lat})"),
    "ewkt": with_geometry(lambda lat, lon: f"SRID=4326;POINT Z({lon} {lat} 3)"),
    "hex wkb": with_geometry(lambda lat, lon: wkb(lat, lon).hex()),
    "postgis": with_geometry(lambda lat, lon: struct.pack("<BIIdd", 1, 0x20000001, 4326, lon, lat).hex().upper()),
}


@pytest.mark.parametrize("form", TEXTS)
def test_a_text_gives_names_categories_and_positions(loader, form):
    assert loader.text(TEXTS[form], "pois").rejected == 0
    assert loader.rows(FACTS) == PLACES


def parquet(loader, records):
    pq.write_table(pa.Table.from_pylist(records), path := loader.folder / "nested.parquet")
    return path


HOLDERS = {
    "parquet": parquet,
    "arrow": lambda _, records: pa.Table.from_pylist(records),
    "arrow stream": lambda _, records: pa.Table.from_pylist(records).to_reader(),
    "polars": lambda _, records: pl.DataFrame(records),
    "duckdb": lambda _, records: duckdb.connect().from_arrow(pa.Table.from_pylist(records)),
    "pandas": lambda loader, records: pd.read_parquet(parquet(loader, records)),
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_nested_places(loader, holder):
    loader.load(HOLDERS[holder](loader, each(overture)), "pois")
    assert loader.rows(FACTS) == PLACES
    assert set(loader.column("select other_categories from pois")) == {"Nightlife, Food"}


@pytest.mark.parametrize("holder", [*HOLDERS, "json"])
def test_nested_checkins(loader, holder):
    as_json = lambda loader, records: loader.file(json.dumps({"response": {"checkins": {"items": records}}}))  # noqa: E731
    loader.load(HOLDERS.get(holder, as_json)(loader, each(swarm)))
    assert loader.rows(FACTS) == PLACES
    assert loader.instants() == ["2024-03-01 08:00:00"] * 2


def test_wrapped_checkins_with_no_user_say_so(loader):
    items = [{key: value for key, value in item.items() if key != "user"} for item in each(swarm)]
    assert "is user_id. Its columns are: id, createdAt" in loader.refusal(loader.file(json.dumps({"items": items})))


def test_one_place_with_a_list_of_objects_is_not_a_wrapper(loader):
    loader.text('{"id": "a", "name": "Zoo", "reviews": [{"id": "r1"}, {"id": "r2"}]}', "pois")
    assert loader.rows("select poi_id, name from pois") == [("a", "Zoo")]


def test_an_outline_stands_at_its_middle(loader):
    outline = {"type": "Polygon", "coordinates": [[[-74, 40.5], [-73, 40.5], [-73, 41.5], [-74, 40.5]]]}
    features = [
        feature(*PLACES[0]),
        feature(*PLACES[1]) | {"geometry": outline},
        feature("c", "", "", 0, 0) | {"geometry": None},
    ]
    loader.text(json.dumps({"features": features}), "pois")
    assert loader.rows("select latitude, longitude from pois order by poi_id") == [
        (40.72, -74),
        (41, -73.5),
        (None, None),
    ]


def test_geoparquet(loader):
    path = loader.folder / "places.parquet"
    duckdb.sql("select 'a' as id, 'POINT (-74 40.72)'::geometry as geometry").write_parquet(str(path))
    loader.load(path, "pois")
    assert loader.rows("select latitude, longitude from pois") == [(40.72, -74)]


def test_a_stay_counts_from_its_start(loader):
    loader.text(
        "user_id,started_at,finished_at,location_id,geom\nu,2024-03-01T08:00Z,2024-03-01T09:00Z,a,POINT (-74 40.72)\n"
    )
    assert loader.local_times() == ["2024-03-01 03:00:00"]


@pytest.mark.parametrize(
    ("column", "closed", "others"),
    [
        ("date_closed", "2023-05-01", [None, "2999-01-01"]),
        ("state", "Permanently closed", [None, "Closed ⋅ Opens 9AM"]),
        ("business_status", "CLOSED_PERMANENTLY", ["OPERATIONAL"]),
        ("operating_status", "permanently_closed", ["open"]),
        ("is_closed", True, [False]),
    ],
)
def test_closed_places(loader, column, closed, others):
    labels = ["Nightlife > Bars", "Food > Pizza"]
    records = [
        {"fsq_place_id": str(i), "fsq_category_labels": labels, column: v} for i, v in enumerate([closed, *others])
    ]
    assert loader.load(parquet(loader, records), "pois").columns["closed"] == column
    assert loader.column("select poi_id from pois where not is_active") == ["0"]
    assert set(loader.column("select category from pois")) == {"Nightlife > Bars, Food > Pizza"}


def test_a_state_in_an_address_closes_nothing(loader):
    assert "closed" not in loader.text("id,state\n1,NY\n2,T\n", "pois").columns


def test_a_rare_name_yields_to_a_usual_one(loader):
    report = loader.text(
        "osm_id,place_id,amenity,category,geom,lat,lon\n1,a,x,Bars,POINT (2.3 48.8),40.72,-74\n", "pois"
    )
    assert report.columns == {"poi_id": "place_id", "category": "category", "latitude": "lat", "longitude": "lon"}
