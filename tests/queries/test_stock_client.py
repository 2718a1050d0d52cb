"""The file serves the stock DuckDB shell, which has no Python and downloads nothing."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BIN = str(Path(sys.executable).parent)


def printed(program, *arguments):
    if (found := shutil.which(program, path=BIN)) is None:
        pytest.skip(f"{program} is not installed")
    return json.loads(subprocess.run([found, *map(str, arguments)], check=True, capture_output=True).stdout)


@pytest.mark.parametrize("model", ["mati", "mati_plus"])
def test_the_shell_python_and_the_command_give_the_same_list(served, fitted_path, model):
    query = f"from recommend(7, model := '{model}', visit_time := '2026-01-09 19:00Z')"
    shell = printed("duckdb", "-readonly", "-json", fitted_path, f"set autoinstall_known_extensions = false; {query}")
    options = ["--model", model, "--visit-time", "2026-01-09 19:00Z", "--format", "json"]
    command = printed("mati", "recommend", fitted_path, 7, *options)
    python = served.recommend(7, model=model, visit_time="2026-01-09 19:00Z")
    assert [row["poi_id"] for row in shell] == [row["poi_id"] for row in command] == python.poi_id.tolist()
    assert len(shell) == 10


def test_every_public_relation_answers_in_the_shell(served, fitted_path):
    names = served.sql("show tables").name
    counts = ", ".join(f"(select count(*) from (from {name} limit 1)) as {name}" for name in names)
    (rows,) = printed("duckdb", "-readonly", "-json", fitted_path, f"select {counts}")
    assert {name for name, count in rows.items() if not count} == {
        "base_scores",
        "evaluations",
        "rejected_rows",
        "tuning_curves",
        "visit_evaluations",
    }
