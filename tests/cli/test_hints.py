import pytest
from typer.testing import CliRunner

from mati_db.cli import app


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["7", "--category", "bars"], "Similar: Bar"),
        (["7", "--near", "0,0"], "passes the filters"),
        (["nobody"], "does not know the user"),
    ],
)
def test_a_surprising_list_comes_with_its_reason(fitted_path, arguments, hint):
    result = CliRunner().invoke(app, ["recommend", str(fitted_path), *arguments])
    assert result.exit_code == 0
    assert hint in result.stderr


def test_an_ordinary_list_comes_alone(fitted_path):
    arguments = ["recommend", str(fitted_path), "7", "--category", "bar", "--model", "popular"]
    assert CliRunner().invoke(app, arguments).stderr == ""
