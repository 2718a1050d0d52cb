"""Queries at a SQLAlchemy URL."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta, timezone

import pytest
import sqlalchemy as sa

from mati_db.ingest import servers
from mati_db.store.remote import connected, redact


@pytest.fixture
def postgres_url():
    if not os.environ.get("MATI_POSTGRES_URL"):
        pytest.skip("MATI_POSTGRES_URL names no server")
    url = sa.make_url(os.environ["MATI_POSTGRES_URL"])
    return url.set(drivername="postgresql", password=url.password or "hunter2")


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        ("at postgresql://ann:hunter2@db/city.", "at postgresql://ann:***@db/city."),
        ("mysql://ann:p@ss/w:rd@db:3306/city", "mysql://ann:***@db:3306/city"),
        ("postgresql://ann:two words@db/city", "postgresql://ann:***@db/city"),
        ("postgresql://db/city?password=hunter2&user=ann", "postgresql://db/city?password=***&user=ann"),
        ("postgresql://ann@db:5432/city", "postgresql://ann@db:5432/city"),
    ],
)
def test_redact(text, redacted):
    assert redact(text) == redacted


def test_a_sqlite_query(loader):
    path = loader.folder / "app.sqlite"
    with closing(sqlite3.connect(path)) as con, con:
        con.execute("create table visits as select '007' as member, 9.0 as venue, 1333476009 as created_at")
    url = f"sqlite:///{path}"
    assert "--query" in loader.refusal(url)
    assert "no such table" in loader.refusal(url, query="select * from absent")
    loader.load(url, query="select * from visits where member like '0%' and ':x' != ''")
    assert loader.tables()[0] == [("007", "9", "2012-04-03 18:00:09+00", None)]


@pytest.mark.parametrize(
    ("url", "cause"),
    [("nosuch://ann:hunter2@/city", "does not know"), ("sqlite+pysqlcipher://:hunter2@/city", "pip install")],
)
def test_a_url_that_cannot_be_opened_keeps_its_password(loader, url, cause):
    message = loader.refusal(url, query="select 1")
    assert cause in message
    assert "hunter2" not in message


def test_a_postgresql_query_in_several_chunks(loader, postgres_url):
    query = """
        select n::numeric(9, 1) as user_id, n % 7 as poi_id, timestamptz '2012-04-03 18:00:09Z' as checked_in_at,
            40.75 as latitude, -73.99::float8 as longitude, true as is_active
        from generate_series(1, 25000) as n
    """
    report = loader.load(postgres_url.render_as_string(hide_password=False), query=query)
    assert loader.rows("select count(*), min(user_id) from checkins") == [(25_000, "1")]
    assert set(loader.local_times()) == {"2012-04-03 14:00:09"}
    assert f":{postgres_url.password}@" not in f"{report} {loader.column('select details from runs')}"


def test_the_zone_of_the_server_is_not_the_offset_at_the_place(loader, postgres_url):
    url = postgres_url.update_query_dict({"options": "-c timezone=Asia/Tokyo"}).render_as_string(hide_password=False)
    loader.load(url, query="select 1 as user_id, 9 as poi_id, timestamptz '2012-04-03 18:00:09Z' as checked_in_at")
    assert loader.tables()[0] == [("1", "9", "2012-04-03 18:00:09+00", None)]


def test_a_postgresql_error_keeps_the_password(loader, postgres_url):
    message = loader.refusal(postgres_url.render_as_string(hide_password=False), query="select * from absent")
    assert '"absent" does not exist' in message
    assert f":{postgres_url.password}@" not in message


@pytest.fixture(params=["MATI_POSTGRES_URL", "MATI_MYSQL_URL"])
def server_url(request):
    return os.environ.get(request.param) or pytest.skip(f"{request.param} names no server")


@pytest.fixture
def visits(server_url):
    """Typed as each server types them. MariaDB runs at -05:00."""
    binary, flag, instant = (
        ("varbinary(16)", "bit(1)", "timestamp") if "mysql" in server_url else ("bytea", "boolean", "timestamptz")
    )
    time = "2024-03-01 03:00:00" if "mysql" in server_url else "2024-03-01 03:00:00-05"
    with connected(server_url) as server:
        server.exec_driver_sql("drop table if exists typed_visits")
        columns = f"user_id numeric(20, 2), poi_id {binary}, checked_in_at {instant}, is_active {flag}"
        server.exec_driver_sql(f"create table typed_visits ({columns})")
        insert = sa.text(f"insert into typed_visits values (123456789012345678, :id, '{time}', :flag)")
        server.execute(insert, [{"id": b"venue7", "flag": True}, {"id": b"\x00\xff", "flag": False}])
        server.commit()
    return server_url


def test_a_server_s_own_types(loader, visits):
    loader.load(visits, query="select * from typed_visits")
    assert loader.rows("select poi_id, is_active from pois order by 1") == [("00ff", False), ("venue7", True)]
    assert set(loader.column("select user_id from checkins")) == {"123456789012345678"}
    assert loader.instants() == ["2024-03-01 08:00:00"] * 2
    assert loader.local_times() == [None, None]


@pytest.mark.parametrize(
    "query",
    ["drop table typed_visits", "delete from typed_visits returning *", "select 1; commit; drop table typed_visits"],
)
def test_a_server_is_never_written(loader, visits, query):
    loader.refusal(visits, query=query)
    assert loader.load(visits, query="select * from typed_visits").added == 2


def test_a_point_from_a_server(loader, server_url):
    point = (
        "point(-74, 40.72)" if "mysql" in server_url else """'{"type": "Point", "coordinates": [-74, 40.72]}'::jsonb"""
    )
    loader.load(server_url, "pois", query=f"select 1 as id, {point} as geom")
    assert loader.rows("select latitude, longitude from pois") == [(40.72, -74)]


def test_an_infinite_time_costs_one_row(loader, postgres_url):
    time = "case n when 5 then 'infinity' else timestamptz '2012-04-03 18:00:09Z' end"
    query = f"select n as user_id, 1 as poi_id, {time} as checked_in_at from generate_series(1, 30) as n"
    assert loader.load(postgres_url.render_as_string(hide_password=False), query=query).added == 29
    assert loader.rows("select line, reason from rejected_rows") == [(5, "checked_in_at is not a date and time")]


def test_a_sqlite_file_is_never_written_or_made(loader):
    path = loader.folder / "my app#1.sqlite"
    with closing(sqlite3.connect(path)) as con, con:
        con.execute("create table places as select 1 as id")
    before = path.read_bytes()
    assert "readonly" in loader.refusal(f"sqlite:///{path}", query="drop table places")
    assert "unable to open" in loader.refusal(f"sqlite:///{path}x", query="select 1")
    assert (path.read_bytes(), list(loader.folder.glob("my*"))) == (before, [path])


def test_sql_server_s_offset_gives_local_time():
    time = datetime(2024, 3, 1, 3, tzinfo=timezone(timedelta(hours=-5)))
    assert [str(servers.instant(kind, time, False)) for kind in ("mssql", "postgresql")] == [
        "2024-03-01 03:00:00-05:00",
        "2024-03-01 08:00:00+00:00",
    ]
