import csv
import os
import shutil

import duckdb
import pandas as pd
import pytest
from sqlalchemy.dialects import mssql
from sqlalchemy.schema import CreateTable

import mati_db
from mati_db.operations import exporting, servers
from mati_db.store import folders, remote

KEYS = ["user_id", "rank", "poi_id"]


def expected(db, n):
    return list(db.recommend_batch(n=n)[KEYS].itertuples(index=False, name=None))


@pytest.fixture
def fail_midway(monkeypatch):
    def first_part_only(*arguments, lists=exporting._lists):
        yield next(lists(*arguments))
        raise mati_db.QueryError("Midway.")

    return lambda: monkeypatch.setattr(exporting, "_lists", first_part_only)


def test_parquet_in_several_parts(small, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "ROWS_AT_ONCE", 15)
    assert small.export(tmp_path / "out.parquet", n=3) == 36
    assert duckdb.read_parquet(str(tmp_path / "out.parquet")).select(*KEYS).fetchall() == expected(small, 3)


def test_csv_keeps_ids_disarms_formulas_and_keeps_the_targets_access(small, tmp_path):
    (tmp_path / "real.csv").touch(0o600)
    (target := tmp_path / "out.csv").symlink_to("real.csv")
    small.export(target, n=3)
    rows = list(csv.DictReader(target.read_text().splitlines()))
    assert [(row["user_id"], int(row["rank"]), row["poi_id"]) for row in rows] == expected(small, 3)
    assert "007" in {row["user_id"] for row in rows}
    assert {row["name"] for row in rows} == {"'=1+1"}
    assert (target.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o600)


def test_per_slab_lists_are_those_for_a_time_in_the_slab(small, tmp_path):
    assert small.export(tmp_path / "out.parquet", n=3, model="usg", per_slab=True) == 12 * 2 * 3
    rows = duckdb.read_parquet(str(tmp_path / "out.parquet")).df().query("user_id == '007'")
    exported = {tuple(zip(slab.poi_id, slab.score, strict=True)) for _, slab in rows.groupby("slab")}
    days = [small.recommend("007", 3, "usg", visit_time=f"2026-01-{day:02} 12:00") for day in range(5, 12)]
    assert exported == {tuple(zip(day.poi_id, day.score, strict=True)) for day in days}


def test_mati_plus_answers_for_a_slab_at_its_hours(served):
    offsets = served.sql("select aspect, slot, part * stride as id from slots").set_index(["aspect", "slot"]).id
    morning, night = (offsets["weekday", 1] + offsets["hour", hour] for hour in (7, 23))
    lists = served.recommend_batch(pd.DataFrame({"user_id": None, "slab_id": [morning, night]}), n=5)
    assert set(lists.category[:5]) <= {"Coffee Shop", "Office"}
    assert set(lists.category[5:]) <= {"Bar", "Restaurant"}


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_a_failure_leaves_the_old_file(small, tmp_path, fail_midway, name):
    (tmp_path / name).write_text("old")
    before = set(tmp_path.iterdir())
    fail_midway()
    with pytest.raises(mati_db.QueryError):
        small.export(tmp_path / name)
    assert ((tmp_path / name).read_text(), set(tmp_path.iterdir())) == ("old", before)


def test_a_dead_exports_draft_is_cleared_and_a_live_ones_is_not(small, tmp_path):
    with folders.scratch(tmp_path, ".out.csv.mati-") as live:
        (live / "draft").touch()
        dead = shutil.copytree(live, tmp_path / ".out.csv.mati-dead")
        small.export(tmp_path / "out.csv")
        assert (live.exists(), dead.exists()) == (True, False)


def test_a_table_is_replaced_and_its_views_stay(small, url, ask):
    small.export(url, n=3)
    ask("create view lists as select user_id, rank, poi_id, name from recommendations")
    assert small.export(url, n=2) == 24
    assert ask("select user_id, rank, poi_id from lists order by 1, 2") == expected(small, 2)
    assert ask("select distinct name from lists") == [("=1+1",)]


def test_a_prepared_table_is_refilled_whatever_the_case_of_its_columns(small, url, ask):
    ask(
        'create table prepared ("User_Id" text, "Rank" int, "Poi_Id" text, '
        '"Name" text, "Category" text, "Score" real, "Source" text, "Latitude" real, "Longitude" real)'
    )
    ask('create unique index by_user on prepared ("User_Id", "Rank")')
    small.export(url, n=2, table="prepared")
    assert ask('select "User_Id", "Rank", "Poi_Id" from prepared order by 1, 2') == expected(small, 2)
    ask("drop index by_user")


def test_mysql_can_index_the_ids_and_keeps_every_letter():
    url = os.environ.get("MATI_MYSQL_URL") or pytest.skip("MATI_MYSQL_URL names no server")
    rows = pd.DataFrame({"user_id": ["a", "A", "寿"], "rank": 1, "poi_id": "p", "name": "Łódź 🍣"})
    servers.replace_table(url, "lists", iter([rows]))
    with remote.connected(url) as server:
        server.exec_driver_sql("alter table lists add primary key (user_id, `rank`)")
        found = server.exec_driver_sql("select * from lists").fetchall()
        server.exec_driver_sql("drop table lists")
    assert sorted(found) == sorted(rows.itertuples(index=False, name=None))


def test_sql_server_gets_unicode_and_bounded_ids():
    table = servers._table_for(pd.DataFrame({"user_id": ["a"], "rank": 1, "name": "é"}), "lists")
    created = str(CreateTable(table).compile(dialect=mssql.dialect()))
    assert "user_id NVARCHAR(255)" in created
    assert "name NVARCHAR(max)" in created


def test_a_table_gains_the_slab_columns(small, url, ask):
    small.export(url, n=1, table="Odd name")
    small.export(url, n=1, table="Odd name", per_slab=True)
    assert ask('select count(*) from "Odd name" group by slab_id, slab') == [(12,), (12,)]


def test_a_failure_leaves_the_old_table_or_none(small, url, ask, fail_midway):
    small.export(url, n=2)
    fail_midway()
    for options in ({}, {"per_slab": True}, {"table": "fresh"}):
        with pytest.raises(mati_db.QueryError):
            small.export(url, n=1, **options)
        assert ask("select user_id, rank, poi_id from recommendations order by 1, 2") == expected(small, 2)
    ask("create table fresh (x integer)")


def test_a_table_of_other_data_is_not_replaced(small, url, ask):
    ask("create table visits as select 1 as user_id, 2 as poi_id")
    with pytest.raises(mati_db.StorageError, match="other than lists"):
        small.export(url, table="visits")
    assert ask("select * from visits") == [(1, 2)]


def test_no_target_can_be_a_mati_database(small, tmp_path):
    path = tmp_path / "city.duckdb"
    before, other = path.read_bytes(), shutil.copy(path, tmp_path / "other.duckdb")
    (tmp_path / "link.csv").symlink_to(path)
    for target in (path, tmp_path / "link.csv", f"duckdb:///{path}", f"sqlite:///{path}", f"duckdb:///{other}"):
        with pytest.raises(mati_db.StorageError, match=r"database itself|mati_db database"):
            small.export(target, table="checkins")
    assert path.read_bytes() == other.read_bytes() == before


@pytest.mark.parametrize(("name", "cause"), [("out.xlsx", ".parquet or .csv"), ("absent/out.csv", "No such file")])
def test_a_bad_target_is_named(small, tmp_path, name, cause):
    with pytest.raises(mati_db.MatiError, match=cause):
        small.export(tmp_path / name)
