import pytest
from reference.fitted import load
from reference.samples import Rows, random_rows

from mati_db import SettingsError

EVERY_SLOT = {"month": 12, "weekday": 7, "hour": 24, "quarter_hour": 4}


@pytest.fixture(scope="module")
def unfitted(tmp_path_factory):
    with load(tmp_path_factory.mktemp("unfitted") / "log.duckdb", random_rows(seed=0)) as db:
        yield db


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"neighbors": 5}, "Did you mean neighbours"),
        ({"phi": 1.5}, "phi"),
        ({"phi": float("nan")}, "phi"),
        ({"alpha": 0.7, "beta": 0.4}, "at most 1"),
        ({"preset": "paper", "alpha": 0.7}, "at most 1"),
        ({"psi_range": (0.9, 0.4)}, "low to high"),
        ({"validation": "past"}, "validation"),
        ({"aspects": ["hour", "hour"]}, "twice"),
        ({"aspects": ["season"]}, "season is unknown. Choose from month"),
        ({"slab_counts": {"month": 2}}, "not in aspects"),
        ({"weekend_days": ["caturday"]}, "weekend_days"),
        ({"default_timezone": "Mars/Olympus"}, "IANA"),
        ({"aspects": list(EVERY_SLOT), "slab_counts": EVERY_SLOT}, "8064 slabs; the limit is 4096"),
    ],
)
def test_a_bad_setting_is_named_and_nothing_is_fitted(unfitted, settings, message):
    with pytest.raises(SettingsError, match=message):
        unfitted.fit(**settings)
    assert not unfitted.status()["fitted"]


def test_a_log_without_any_zone_needs_default_timezone_once(tmp_path):
    rows = random_rows(seed=0, users=5)
    with load(tmp_path / "log.duckdb", Rows(rows.checkins, rows.pois[["poi_id"]])) as db:
        with pytest.raises(SettingsError, match="default_timezone"):
            db.fit()
        db.fit(default_timezone="Asia/Tokyo")
        db.fit()
        assert db.status()["set"] == {"default_timezone": "Asia/Tokyo"}
        ahead = db.sql("select distinct epoch(local_time) - epoch(checked_in_at) as seconds from checkins")
        assert ahead.seconds.tolist() == [9 * 3600]
