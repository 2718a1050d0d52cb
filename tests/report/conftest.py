import os
import shutil
import subprocess

import pytest

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1240,900",
    "--virtual-time-budget=10000",
]


@pytest.fixture(scope="session")
def page(served, tmp_path_factory):
    """The text of the fitted city's report."""
    return served.report(tmp_path_factory.mktemp("report") / "city.html").read_text(encoding="utf-8")


@pytest.fixture
def open_in_chromium(tmp_path):
    """Gives a page's document after its scripts have run."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []

    def document(path):
        command = [chromium, *FLAGS, *sandbox, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", path.as_uri()]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout

    return document
