"""Packed files, folders and patterns give the rows of the plain file."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import mati_db

HEADER = b"user_id,poi_id,checked_in_at\n"
DAYS = [HEADER + b"u,a,2024-03-01T08:00:00Z\n", HEADER + b"v,b,2024-03-02T08:00:00Z\n"]
INSTANTS = ["2024-03-01 08:00:00", "2024-03-02 08:00:00"]
WHOLE = b"".join(DAYS)
MEMBERS = {
    "log/licensed.csv": DAYS[0],
    "log/2.gz": gzip.compress(DAYS[1]),
    "README.txt": b"Hi",
    "__MACOSX/._1.csv": b"\0\5",
}


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def taped(members):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return file.getvalue()


PACKED = {
    "bz2": bz2.compress(WHOLE),
    "xz": lzma.compress(WHOLE),
    "zstd": pa.compress(WHOLE, "zstd", asbytes=True),
    "zip": zipped({"visits.csv": WHOLE}),
    "zip of several": zipped(MEMBERS),
    "tar": taped(MEMBERS),
}


@pytest.mark.parametrize("packing", [*PACKED, "none"])
def test_the_content_tells_the_packing_whatever_the_name(loader, packing):
    loader.load(loader.file(PACKED.get(packing, WHOLE), "visits.gz"))
    assert loader.instants() == INSTANTS


@pytest.mark.parametrize("packing", PACKED)
def test_a_cut_archive_is_refused(loader, packing):
    assert "truncated" in loader.refusal(loader.file(PACKED[packing][:-12]))


def test_a_zip_bomb_is_refused(loader):
    assert "200 times" in loader.refusal(loader.file(zipped({"a.csv": b"\n" * 2**27})))


def test_a_spark_folder_keeps_the_columns_in_its_names(loader):
    frame = pd.concat(pd.read_csv(io.BytesIO(day)) for day in DAYS).assign(user_id=["007", "a b"])
    frame["checked_in_at"] = pd.to_datetime(frame.checked_in_at)
    rows = pa.Table.from_pandas(frame, preserve_index=False)
    pq.write_to_dataset(rows, loader.folder / "log", ["user_id"], use_deprecated_int96_timestamps=True)
    loader.file("", "log/_SUCCESS")
    loader.file("crc", "log/.part.crc")
    loader.load(loader.folder / "log")
    assert loader.rows("select user_id, poi_id from checkins order by 1") == [("007", "a"), ("a b", "b")]
    assert loader.instants() == INSTANTS


@pytest.mark.parametrize("name", ["log", "log/*.csv", "log.zip"])
def test_what_one_name_loads_it_unloads(loader, name):
    for number, day in enumerate(DAYS):
        loader.file(day, f"log/{number}.csv")
    loader.file(zipped(MEMBERS), "log.zip")
    with mati_db.connect(loader.store.path) as db:
        db.load_checkins(loader.file(HEADER + b"w,c,2024-03-03T08:00:00Z\n", "log2.csv"))
        assert db.load_checkins(str(loader.folder / name)).added == 2
        assert db.unload(str(loader.folder / name))["checkins"] == 2
        assert list(db.sql("from checkins").user_id) == ["w"]
