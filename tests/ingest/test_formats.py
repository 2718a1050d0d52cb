"""However a table was saved, it gives the same rows."""

import gzip
import io
import json
from datetime import UTC, datetime

import duckdb
import openpyxl
import pandas as pd
import pytest

HEADER = ["user_id", "poi_id", "checked_in_at", "name", "latitude", "longitude"]
ROWS = [
    ["007", "a", "2012-04-03T18:00:09Z", "Café Olé", 40.75, -73.99],
    ["7", "b", "2012-04-13T02:30:00Z", "Joe's", 48.85, 2.35],
]
PLACES = [
    ("a", "Café Olé", None, 40.75, -73.99, "America/New_York", True),
    ("b", "Joe's", None, 48.85, 2.35, "Europe/Paris", True),
]
CHECKINS = [
    ("007", "a", "2012-04-03 18:00:09+00", datetime(2012, 4, 3, 14, 0, 9)),
    ("7", "b", "2012-04-13 02:30:00+00", datetime(2012, 4, 13, 4, 30)),
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(delimiter=",", header=HEADER, cell=str):
    return "".join(delimiter.join(map(cell, row)) + "\n" for row in [header, *ROWS])


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


SAVED_AS = {
    "csv": delimited(),
    "tsv": delimited("\t"),
    "pipes": delimited("|"),
    "decimal commas": "sep=;\n" + delimited(";").replace(".", ","),
    "quoted": delimited(cell='"{}"'.format),
    "quoted tsv": delimited("\t", cell='"{}"'.format),
    "padded": delimited(" , "),
    "trailing delimiter": delimited().replace("\n", ",\n"),
    "windows": delimited().replace("\n", "\r\n").encode("cp1252"),
    "byte order mark": delimited().encode("utf-8-sig"),
    "utf-16": delimited("\t").encode("utf-16"),
    "title and empty rows": "Visits by user\nExported:,2012-05-01\n\n" + delimited().replace("\n", "\n,,,,,\n\n"),
    "joined files": delimited() + delimited(),
    "no final newline": delimited().rstrip(),
    "synonyms": delimited(header=["User ID", "VenueId", "Check-in Time", "Venue Name", "LAT", "lng"]),
    "recbole": delimited(
        "\t", ["user_id:token", "item_id:token", "timestamp:float", "name:token_seq", "lat:float", "lon:float"]
    ),
    "gzip": gzip.compress(delimited().encode()),
    "json lines": "".join(json.dumps(record) + "\n" for record in RECORDS),
    "json array": json.dumps(RECORDS, indent=2),
    "xlsx": workbook(notes=[["Read me"]], visits=[["Visits"], [], HEADER, *ROWS]),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_saved_forms_give_the_same_tables(loader, form):
    assert loader.text(SAVED_AS[form]).rejected == 0
    assert loader.tables() == [CHECKINS, PLACES, []]


def test_parquet_under_a_path_that_looks_like_a_pattern_and_a_partition(loader):
    frame = pd.DataFrame(RECORDS).astype({"checked_in_at": "datetime64[us, UTC]"})
    duckdb.from_df(frame).to_parquet(str(loader.folder / "plain.parquet"))
    loader.file(b"another file", "user_id=9/d1.parquet")
    loader.load(loader.file((loader.folder / "plain.parquet").read_bytes(), "user_id=9/d[1].parquet"))
    assert loader.tables() == [CHECKINS, PLACES, []]


def test_standard_input(loader, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SAVED_AS["gzip"])))
    assert loader.load("-").readings[0].source == "standard input"
    assert loader.tables() == [CHECKINS, PLACES, []]


@pytest.mark.parametrize(
    "retype",
    [
        lambda times: times.dt.tz_convert("Asia/Tokyo"),
        lambda times: times.dt.as_unit("ns"),
        lambda times: times.dt.as_unit("ms").astype("int64"),
        lambda times: times.dt.as_unit("s").astype("int64").astype(float),
        lambda times: [times[0].timestamp(), datetime(2012, 4, 13, 2, 30, tzinfo=UTC)],
    ],
)
def test_frames_with_any_type_of_time(loader, retype):
    frame = pd.DataFrame(RECORDS).astype({"poi_id": "category"})
    frame["checked_in_at"] = retype(pd.to_datetime(frame["checked_in_at"]))
    loader.load(frame.set_index("user_id"))
    assert loader.tables() == [CHECKINS, PLACES, []]


def test_an_empty_frame_adds_nothing(loader):
    assert loader.load(pd.DataFrame(columns=HEADER)).read == 0


def test_nested_and_late_json_keys(loader):
    loader.text('{"venue": {"id": 1}}\n{"venue": {"id": 2, "name": "Zoo"}}\n', "pois")
    assert loader.rows("select poi_id, name from pois") == [("1", None), ("2", "Zoo")]


def test_two_fitting_sheets_need_a_choice(loader):
    path = loader.file(workbook(april=[HEADER, ROWS[0]], may=[HEADER, ROWS[1]]))
    assert "april, may. Choose one with --sheet" in loader.refusal(path)
    loader.load(path, sheet="may")
    assert loader.tables()[0] == CHECKINS[1:]


def test_a_named_encoding(loader):
    path = loader.file("poi_id,name\n1,Красная площадь\n".encode("cp1251"))
    assert "--encoding" in loader.refusal(path, "pois", encoding="utf-8")
    assert "--encoding" in loader.refusal(path, "pois", encoding="martian")
    loader.load(path, "pois", encoding="cp1251")
    assert loader.column("select name from pois") == ["Красная площадь"]


def test_a_tab_separated_name_may_open_with_a_quote(loader):
    names = ['"Open all night', "Plain", 'Vinyl 12"', '"Home Office"']
    loader.text("".join(f"{i}\t{name}\t40.7\t-74.0\n" for i, name in enumerate(names)), "pois")
    assert loader.column("select name from pois order by poi_id") == names


def test_ids_are_kept_as_typed(loader):
    ids = ["007", "7", "12e3", "1234567890123456789", "#5", "O'Neil's; --", "=1+1"]
    loader.text("poi_id\n" + "".join(f"{i}\n" for i in [*range(100, 50_101), *ids]), "pois")
    assert set(loader.column("select poi_id from pois")) == {*map(str, range(100, 50_101)), *ids}


def test_a_float_column_holds_the_same_ids(loader):
    loader.load(pd.DataFrame({"user_id": [42.0], "friend_id": [7]}), "friendships")
    assert loader.text("user_id,friend_id\n42.0,7\n", "friendships").added == 0
    assert loader.rows("from friendships") == [("42", "7"), ("7", "42")]


def test_ids_that_a_float_has_rounded_are_refused(loader):
    assert "rounded" in loader.refusal(pd.DataFrame({"poi_id": [1234567890123456789.0]}), "pois")
    assert "rounded" in loader.refusal(loader.file("poi_id\n1.23457E+18\n"), "pois")


def test_utf8_with_few_letters_is_still_utf8(loader):
    loader.text("poi_id,name,lat,lon\n1,😀😀😀,4.075E+01,−73.99\n", "pois")
    assert loader.rows("select name, latitude, longitude from pois") == [("😀😀😀", 40.75, -73.99)]


def test_a_comma_in_a_score_is_decimal_only_if_other_scores_show_it(loader):
    header = "user_id;poi_id;score\n"
    for scores in ("1;a;1,200\n1;b;7.5\n", "1;a;1.200\n1;b;7,5\n"):
        assert "thousands separator" in loader.refusal(loader.file(header + scores), "base_scores")
    loader.text(header + "1;a;1,200\n1;b;7,5\n", "base_scores")
    assert loader.column("select score from base_scores") == [1.2, 7.5]


def test_unused_columns_are_reported(loader):
    assert "not used: stars, 2012" in str(loader.text("poi_id,name,stars,2012\n1,Zoo,5,7\n", "pois"))
