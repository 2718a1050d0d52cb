"""However a table was saved, it gives the same rows."""

import gzip
import io
import json
import random
from datetime import UTC, datetime
from decimal import Decimal

import duckdb
import openpyxl
import pandas as pd
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900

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
    report = loader.text(SAVED_AS[form])
    assert (report.rejected, "Windows-1252" in str(report)) == (0, form == "windows")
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
    (notice,) = loader.text("poi_id,name,stars,2012\n1,Zoo,5,7\n", "pois").notices
    assert notice.endswith("not used: stars, 2012")


def test_parquet_with_nanoseconds_and_a_column_that_duckdb_reserves(loader):
    frame = pd.DataFrame(RECORDS).astype({"checked_in_at": "datetime64[ns, UTC]"}).assign(file_row_number=7)
    frame.to_parquet(loader.folder / "log.parquet")
    loader.load(loader.folder / "log.parquet")
    assert loader.tables() == [CHECKINS, PLACES, []]


def test_one_bad_byte_garbles_nothing(loader):
    path = loader.file(("poi_id\ncafé\n" + "".join(f"{i}é\n" for i in range(30))).encode() + b"p\xe9\nlast\n")
    assert "line 33 is not" in loader.refusal(path, "pois")
    assert loader.load(path, "pois", encoding="utf-8").added == 32
    assert loader.column("select line from rejected_rows") == [33]
    assert "café" in loader.column("select poi_id from pois")


def test_a_late_accent_is_still_windows_1252(loader):
    loader.text(("poi_id\n" + "".join(f"{i}\n" for i in range(60_000)) + "„Gruß“ für é\n").encode("cp1252"), "pois")
    assert loader.column("select max(poi_id) from pois") == ["„Gruß“ für é"]


@pytest.mark.parametrize("seed", range(8))
def test_broken_lines_cost_only_themselves_and_keep_their_numbers(loader, seed):
    pick, text, names, broken = random.Random(seed), "\npoi_id,name,lat,lon\n", {}, []
    for i in range(400):
        text += "\n" * pick.choice([0, 0, 0, 1, 3])
        if i % 40 == seed:
            broken.append(text.count("\n") + 1)
            text += pick.choice([f'{i},"open,1,1', f"{i},x,91,0", f"{i}," + "x," * 20, f'{i},"a"b,1,1']) + "\n"
        else:
            names[str(i)] = pick.choice(["plain", "a, b", 'say "hi"', "two\n\nlines"][: 1 + seed % 4])
            cell = names[str(i)].replace('"', '""')
            text += f'{i},"{cell}",40.7,-74\n' if seed else f"{i},{cell},40.7,-74\n"
    loader.text(text, "pois")
    assert dict(loader.rows("select poi_id, name from pois")) == names
    assert loader.column("select line from rejected_rows") == broken


@pytest.mark.parametrize("cell", [b"venue7", "café".encode(), bytes(range(16)), b"\xff\xfe", "a\u200bb".encode()])
def test_binary_ids_have_one_spelling(loader, cell):
    frame = pd.DataFrame({"poi_id": [cell]})
    frame.to_parquet(loader.folder / "places.parquet")
    loader.load([frame, loader.folder / "places.parquet"], "pois")
    assert loader.column("select poi_id from pois") == [cell.decode() if cell[0] in b"vc" else cell.hex()]


def test_decimal_ids_lose_only_their_zeros(loader):
    frame = pd.DataFrame({"poi_id": [Decimal("123456789012345678.00")]})
    frame.to_parquet(loader.folder / "places.parquet")
    loader.load([frame, loader.folder / "places.parquet"], "pois")
    assert loader.column("select poi_id from pois") == ["123456789012345678"]


def test_a_number_cell_cannot_hold_a_16_digit_id(loader):
    assert "rounded" in loader.refusal(loader.file(workbook(places=[["poi_id"], [1234567890123450]])), "pois")


@pytest.mark.parametrize(("epoch", "serial"), [(CALENDAR_WINDOWS_1900, 41002.75), (CALENDAR_MAC_1904, 39540.75)])
def test_a_bare_serial_counts_from_the_workbook_s_own_epoch(loader, epoch, serial):
    book = openpyxl.Workbook()
    book.epoch = epoch
    for row in (HEADER[:3], ["u", "a", serial], ["v", "a", datetime(2012, 4, 3, 18)]):
        book.active.append(row)
    book.save(loader.folder / "log.xlsx")
    loader.load(loader.folder / "log.xlsx", timezone="UTC")
    assert loader.instants() == ["2012-04-03 18:00:00"] * 2


def test_the_offset_of_a_frame_gives_local_time(loader):
    times = pd.to_datetime(["2024-01-01 08:00", "2024-07-01 08:00"]).tz_localize("Europe/London")
    loader.load(pd.DataFrame({"user_id": "u", "poi_id": "a", "checked_in_at": times}))
    assert loader.instants() == ["2024-01-01 08:00:00", "2024-07-01 07:00:00"]
    assert loader.local_times() == ["2024-01-01 08:00:00", "2024-07-01 08:00:00"]


@pytest.mark.parametrize(
    ("zone", "meant"), [("BST", "Europe/London"), ("ast", "America/Halifax"), ("SST", "Asia/Singapore")]
)
def test_an_ambiguous_zone_is_refused(loader, zone, meant):
    assert f"ambiguous. Give {meant}" in loader.refusal(loader.file(delimited()), timezone=zone)
