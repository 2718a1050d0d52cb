import pandas as pd
import pytest
from reference.fitted import Fitted
from reference.samples import random_rows

from mati_db.model import tuning

STEPS = [step / 10 for step in range(11)]


def origins(fitted):
    rows = fitted.db.sql("from settings").set_index("name").origin
    return rows[["alpha", "beta", "phi", "psi_range"]].tolist()


def curves(fitted):
    return dict(list(fitted.db.sql("from tuning_curves order by value, upper_value").groupby("parameter")))


def test_each_value_is_the_best_on_its_stored_curve(tuned):
    assert origins(tuned) == ["tuned"] * 4
    for name in ("alpha", "beta", "phi"):
        f1 = curves(tuned)[name].set_index("value").f1
        assert f1[getattr(tuned.report, name)] == f1.max() > f1.min()


def test_curves_step_by_a_tenth_and_leave_room_for_the_other_weight(tuned):
    found = curves(tuned)
    assert found["alpha"].value.tolist() == STEPS[:10]
    assert found["beta"].value.tolist() == STEPS[: 11 - round(10 * tuned.report.alpha)]
    assert found["phi"].value.tolist() == STEPS
    assert len(found["psi_range"]) == 55


def test_each_curve_starts_from_the_values_chosen_before_it(tuned):
    found = {name: rows.set_index("value") for name, rows in curves(tuned).items()}
    assert found["beta"].f1[0.1] == pytest.approx(found["alpha"].f1.max())
    ranges = found["psi_range"]
    assert (ranges.f1 - ranges.gain).tolist() == pytest.approx([found["beta"].f1.max()] * 55)
    assert ranges[ranges.upper_value == 1].f1[0.0] == pytest.approx(found["phi"].f1.max())


def test_status_says_when_no_range_beat_usg(tuned):
    ranges = curves(tuned)["psi_range"]
    has_range = bool((ranges.gain > ranges.standard_error).any())
    assert (tuned.report.psi_range is not None) == has_range
    assert any("No psi_range beat" in notice for notice in tuned.db.status()["notices"]) != has_range


@pytest.mark.parametrize(
    ("gains", "chosen"), [([0.02, 0.015, 0.03], (0.1, 0.5)), ([0.01, 0.015, 0.03], (0.2, 0.6)), ([0.01, 0, -1], None)]
)
def test_a_range_must_beat_usg_by_a_standard_error(gains, chosen):
    curve = pd.DataFrame({"low": [0.1, 0.2, 0.3], "high": [0.5, 0.6, 0.7], "standard_error": [0.01, 0.01, 0.04]})
    assert tuning.best_range(curve.assign(gain=gains)) == chosen


def test_values_that_are_set_are_not_tuned(tmp_path):
    fitted = Fitted(tmp_path, random_rows(seed=4), beta=0.95, phi=0.25)
    assert (fitted.report.alpha, fitted.report.beta, fitted.report.phi) == (0, 0.95, 0.25)
    assert origins(fitted) == ["tuned", "set", "set", "tuned"]
    assert curves(fitted).keys() == {"alpha", "psi_range"}


def test_the_paper_preset_sets_what_the_user_has_not(tmp_path):
    fitted = Fitted(tmp_path, random_rows(seed=4, users=10), preset="paper", alpha=0.2)
    report = fitted.report
    assert (report.alpha, report.beta, report.phi, report.psi_range) == (0.2, 0.4, 0.7, (0.4, 0.9))
    assert origins(fitted) == ["set", "preset", "preset", "preset"]
