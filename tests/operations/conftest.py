import os
import shutil
import uuid

import pandas as pd
import pytest
import sqlalchemy as sa

import mati_db
from mati_db import synthetic
from mati_db.store import remote


@pytest.fixture(scope="session")
def hamlet():
    """Too small to validate on, so it fits quickly. It has ids and names that careless code would alter."""
    city = synthetic.city(users=12, places=30)
    checkins = city.checkins.merge(city.pois.assign(name="=1+1"))
    return checkins.assign(user_id=checkins.user_id.str.zfill(3))


@pytest.fixture(scope="session")
def hamlet_path(hamlet, tmp_path_factory):
    path = tmp_path_factory.mktemp("hamlet") / "city.duckdb"
    with mati_db.connect(path) as db:
        db.load_checkins(hamlet)
        db.fit(min_visitors=0, aspects=["weekday"], slab_counts={"weekday": 2})
    return path


@pytest.fixture
def small(hamlet_path, tmp_path):
    with mati_db.connect(shutil.copy(hamlet_path, tmp_path)) as db:
        yield db


@pytest.fixture(scope="session")
def visits():
    def rows(*pairs, at="2024-10-01T12:00:00Z"):
        return pd.DataFrame(pairs, columns=["user_id", "poi_id"]).assign(checked_in_at=at)

    return rows


@pytest.fixture
def postgres():
    """A URL whose default schema is new and empty."""
    if not os.environ.get("MATI_POSTGRES_URL"):
        pytest.skip("MATI_POSTGRES_URL names no server")
    schema, url = f"test_{uuid.uuid4().hex}", sa.make_url(os.environ["MATI_POSTGRES_URL"])
    url = url.set(password=url.password or "hunter2").update_query_dict({"options": f"-csearch_path={schema}"})
    text = url.render_as_string(hide_password=False)
    with remote.make_engine(text).execution_options(isolation_level="AUTOCOMMIT").connect() as server:
        server.exec_driver_sql(f"create schema {schema}")
        yield text
        server.exec_driver_sql(f"drop schema {schema} cascade")


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    return request.getfixturevalue("postgres") if request.param == "postgres" else f"sqlite:///{tmp_path}/app.sqlite"


@pytest.fixture
def ask(url):
    def rows(query):
        with remote.make_engine(url).begin() as server:
            result = server.exec_driver_sql(query)
            return [tuple(row) for row in result] if result.returns_rows else None

    return rows


@pytest.fixture
def job(small, tmp_path):
    def run(text='sources = [{path = "in*.csv"}]'):
        (tmp_path / "job.toml").write_text(text)
        return small.recompute(tmp_path / "job.toml")

    return run
