import os
import shutil
from pathlib import Path

import pytest

import mati_db
from mati_db import synthetic


@pytest.fixture(scope="session")
def city():
    return synthetic.city(users=300, places=250)


@pytest.fixture(scope="session")
def loaded_path(city, tmp_path_factory):
    """The synthetic city, loaded but not fitted. Copy it before changing it."""
    path = tmp_path_factory.mktemp("loaded") / "city.duckdb"
    with mati_db.connect(path) as db:
        db.load_pois(city.pois)
        db.load_checkins(city.checkins)
        db.load_friendships(city.friendships)
    return path


@pytest.fixture(scope="session")
def fitted_path(loaded_path, tmp_path_factory):
    """The synthetic city, fitted with MATI's gate open and no place private. Copy it before changing it."""
    path = Path(shutil.copy(loaded_path, tmp_path_factory.mktemp("fitted")))
    with mati_db.connect(path) as db:
        db.fit(min_visitors=0, alpha=0.1, beta=0.1, phi=0.3, psi_range=(0, 1))
    return path


@pytest.fixture(scope="session")
def served(fitted_path):
    """A read-only handle on the fitted city."""
    with mati_db.connect(fitted_path, read_only=True) as db:
        yield db


@pytest.fixture
def own_path(fitted_path, tmp_path):
    """A copy of the fitted city that a test may change."""
    return Path(shutil.copy(fitted_path, tmp_path))


@pytest.fixture
def db(own_path):
    with mati_db.connect(own_path) as handle:
        yield handle


@pytest.fixture(scope="session")
def public_data():
    if not os.environ.get("MATI_DATA"):
        pytest.skip("MATI_DATA names no folder of public check-ins")
    return Path(os.environ["MATI_DATA"])
