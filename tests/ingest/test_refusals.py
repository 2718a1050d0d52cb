"""Broken rows, broken files and limits."""

import gzip
import io
import random

import openpyxl
import pandas as pd
import pytest

from mati_db.ingest import limits

GOOD = "".join(f"{user},9,2012-04-03T18:00:00Z,40.7,-74\n" for user in range(150))
HEADER = "user_id,poi_id,checked_in_at,latitude,longitude\n"
BROKEN = {
    '1,"9,2012-04-03T18:00:00Z,40.7,-74': "quote",
    "1,9,1864-04-03T18:00:00Z,40.7,-74": "before 1980",
    "1,9,2012-02-30T18:00:00Z,40.7,-74": "not a date",
    ",9,2012-04-03T18:00:00Z,40.7,-74": "user_id is missing",
    "1,9,2012-04-03T18:00:00Z,91,-74": "out of range",
    "1,9,2012-04-03T18:00:00Z,40,7,-74": "6 fields",
    "1,9": "2 fields",
}


def workbook(cell):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active[cell] = "poi_id"
    book.save(file)
    return file.getvalue()


def test_a_few_broken_rows_are_set_aside_once(loader):
    path = loader.file(HEADER + "\n" + "".join(f"{line}\n" for line in BROKEN) + GOOD)
    reports = [loader.load(path) for _ in range(2)]
    assert [(r.read, r.added, r.rejected) for r in reports] == [(157, 150, 7), (157, 0, 7)]
    rejected = loader.rows("select file, line, reason from rejected_rows")
    assert [(file, line) for file, line, _ in rejected] == [(str(path), line) for line in range(3, 10)]
    assert all(cause in reason for cause, (_, _, reason) in zip(BROKEN.values(), rejected, strict=True))


def test_a_frame_numbers_its_broken_rows_from_one(loader):
    times = pd.to_datetime([None, *["2012-04-03"] * 30], utc=True)
    loader.load(pd.DataFrame({"user": range(31), "poi": "a", "time": times}))
    assert loader.rows("select line, reason, content from rejected_rows") == [(1, "checked_in_at is missing", "0\ta\t")]


UNREADABLE = {
    "too broken": (HEADER + GOOD + "1,9,soon,40.7,-74\n" * 8, "more than 5%"),
    "empty": ("", "empty"),
    "blank": ("\n \n", "empty"),
    "binary": (random.Random(0).randbytes(5000), "binary"),
    "zeros": (bytes(5000), "binary"),
    "cut text": ((HEADER + GOOD)[:-15], "truncated"),
    "cut gzip": (gzip.compress((HEADER + GOOD).encode())[:-20], "truncated"),
    "cut parquet": (b"PAR1" + bytes(100), "truncated"),
    "cut xlsx": (workbook("A2")[:-100], "truncated"),
    "cut json": ('[{"user_id": 1}, {"us', "truncated"),
    "long line": (HEADER + "x" * (limits.LINE_BYTES + 1) + "\n", "limit of 2,000,000 bytes"),
    "many columns": ("a," * limits.COLUMNS + "a\n", "limit is 1,000"),
    "far column": (workbook("XFD1048576"), "limit is 1,000"),
    "far row": (workbook("ZZ1048576"), "limit of 50,000,000 cells"),
    "bomb": (gzip.compress(b"\n" * 2**20) * 100, "200 times its size"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_one_unreadable_file_refuses_the_whole_load(loader, kind):
    content, cause = UNREADABLE[kind]
    message = loader.refusal([loader.file(HEADER + GOOD), loader.file(content, "bad.csv")])
    assert "bad.csv" in message
    assert cause in message.partition("bad.csv")[2]


def test_the_limit_on_size(loader, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    for content in (GOOD, gzip.compress(GOOD.encode())):
        assert "Split it" in loader.refusal(loader.file(content))


def test_sources_that_are_not_there(loader):
    assert "No such file" in loader.refusal(loader.folder / "absent.csv")
    (loader.folder / "none").mkdir()
    assert "no file of data" in loader.refusal(loader.folder / "none")
    assert "no file of data" in loader.refusal(loader.folder / "*.csv")
    assert "nothing to load" in loader.refusal([])
    assert "Cannot load a int" in loader.refusal(5)
    assert "--table" in loader.refusal(loader.file(GOOD), "visits")
