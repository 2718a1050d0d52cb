"""The manual's examples run as printed, on the demo's file."""

import re
import shlex
import shutil
from pathlib import Path

import duckdb
import pytest
from typer.testing import CliRunner

from mati_db.cli import app

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)
    assert found
    return found


@pytest.fixture(scope="module")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("manual") / "demo.duckdb"
    assert CliRunner().invoke(app, ["demo", str(path)]).exit_code == 0
    return path


@pytest.fixture(autouse=True)
def _beside_the_demo(demo_file, tmp_path, monkeypatch):
    shutil.copy(demo_file, tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["README.md", "docs/sql.md", "docs/recipes.md"])
def test_each_sql_example_returns_rows(page):
    with duckdb.connect("demo.duckdb", read_only=True) as con:
        for block in blocks(page, "sql"):
            for statement in con.extract_statements(block):
                assert con.execute(statement).fetchall(), statement.query


@pytest.mark.filterwarnings("ignore:OpenBLAS")
@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/recipes.md"])
def test_the_python_examples_run_in_order_and_find_something(page):
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    frames = [value for value in names.values() if type(value).__name__ == "DataFrame"]
    assert frames
    assert not any(frame.empty for frame in frames)


@pytest.mark.parametrize("page", ["docs/python.md", "docs/settings.md"])
def test_each_shell_example_succeeds(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        result = CliRunner().invoke(app, shlex.split(line)[1:])
        assert result.exit_code == 0, (line, result.exception)
        assert result.stdout
