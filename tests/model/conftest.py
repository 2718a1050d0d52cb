import pytest
from reference.fitted import Fitted
from reference.samples import random_rows

COUNTS = {"weekday": 4, "hour": 9}
UNSAMPLED = {"neighbours": 0, "candidates": 1000}


@pytest.fixture(scope="session")
def two_aspects(tmp_path_factory):
    """No sampling, φ = 0, and the gate open for everyone."""
    settings = {"alpha": 0.2, "beta": 0.3, "phi": 0, "psi_range": (0, 1)}
    return Fitted(tmp_path_factory.mktemp("two"), random_rows(seed=1), slab_counts=COUNTS, **UNSAMPLED, **settings)


@pytest.fixture(scope="session")
def three_aspects(tmp_path_factory):
    """No sampling, 72 slabs, and the gate open for some."""
    settings = {"alpha": 0.4, "beta": 0.1, "phi": 0.4, "psi_range": (0.15, 0.25), "validation": "paper"}
    slabs = {"aspects": ("weekday", "hour", "quarter_hour"), "similarity": "pearson", "slab_counts": COUNTS}
    return Fitted(tmp_path_factory.mktemp("three"), random_rows(2, users=120), **UNSAMPLED, **settings, **slabs)


@pytest.fixture(scope="session", params=["two_aspects", "three_aspects"])
def exact(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def few_neighbours(tmp_path_factory):
    """Three neighbours each, the gate shut, a Friday weekend, and slabs cut at a threshold."""
    settings = {"alpha": 0.2, "beta": 0.3, "phi": 0.7, "psi_range": (1, 1), "neighbours": 3, "weekend_days": ["fri"]}
    slabs = {"aspects": ("month", "week_of_month"), "slab_threshold": 0.2}
    return Fitted(tmp_path_factory.mktemp("few"), random_rows(seed=3, users=30), **settings, **slabs)


@pytest.fixture(scope="session")
def tuned(tmp_path_factory):
    """Default settings on one thread. Places come in twins with the same visits, so scores tie."""
    return Fitted(tmp_path_factory.mktemp("tuned"), random_rows(seed=5, users=60, places=60).with_twins(), threads=1)
