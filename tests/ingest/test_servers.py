"""Queries at a SQLAlchemy URL."""

import os
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from mati_db.store.remote import redact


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
