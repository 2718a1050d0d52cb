"""The files of sql/ say truly what they need, and each is needed."""

import re
from pathlib import Path

import pytest
from sql.headers import ALL, HEADED, MAKERS, mentioned, needs

from mati_db.store.pipeline import steps, steps_under
from mati_db.store.statements import statement

ROOT = Path(__file__).parents[2]
STORED = {"checkins", "pois", "friendships", "base_scores", "rejected_rows", "settings", "runs", "evaluations"}


@pytest.mark.parametrize("step", HEADED, ids=lambda step: step.name)
def test_a_header_names_what_the_statements_read(step):
    reads, inputs = needs(step)
    assert (list(step.reads), list(step.inputs)) == (reads, [name.lstrip("$") for name in inputs])
    assert [name for name in reads if name.startswith("_fit.") and name not in MAKERS] == []


def test_a_file_is_named_for_what_it_creates_and_says_what_a_row_is():
    for step in steps().values():
        assert step.name.rpartition("/")[2] in [name.removeprefix("_fit.") for name in step.creates], step.name
        assert re.search(r"\A-- (?!Reads|Inputs)|^comment on", statement(step.name), re.MULTILINE), step.name


def test_nothing_is_created_twice():
    created = [name for step in steps().values() for name in step.creates]
    assert len(created) == len(set(created))


def test_every_file_is_used():
    python = "\n".join(file.read_text() for file in (ROOT / "mati_db").rglob("*.py"))
    named = set(re.findall(r"\"([\w/]+)\"", python)) | set(re.findall(r"_fit\.\w+", python))
    pending = [step for step in ALL if step.name.startswith("public/") or named & {step.name, *step.creates[:1]}]
    used = set()
    while pending:
        if (step := pending.pop()) not in used:
            used.add(step)
            pending += [MAKERS[name] for name in mentioned(step) if name in MAKERS]
    assert [step.name for step in ALL if step not in used] == []


def test_the_public_folder_is_all_that_a_fit_adds_to_the_public_schema(served):
    found = served.sql(statement("admin/names_in_main"))
    assert set(found.name) - STORED - {"mati_format", "visit_evaluations", "if"} == {
        step.creates[0] for step in steps_under("public")
    }
    assert set(found.name[found.is_ours]) == {step.creates[0] for step in steps_under("public")}


def folder_of(step):
    return "/".join(step.name.split("/")[:2]) if step.name.startswith("fit/") else step.name.partition("/")[0]


def stage_rows():
    """For each folder of a fit: the modules that ask for it, what it makes, and what feeds it."""
    modules = {file.stem: file.read_text() for file in sorted((ROOT / "mati_db/model").glob("*.py"))}
    for folder in ("params", "slabs", "profiles", "counts", "em", "links", "scoring", "storing"):
        own = steps_under(f"fit/{folder}")
        run_by = [name for name, text in modules.items() if re.search(rf'"fit/{folder}\b', text)]
        read = {name for step in own for name in step.reads} - {name for step in own for name in step.creates}
        feeds = {folder_of(MAKERS[name]) + "/" if name in PRIVATE else name for name in read}
        feeds = sorted(name.removeprefix("fit/").replace("params/", "params") for name in feeds)
        feeds += ["the batches' files"] * any(name.endswith("_files") for step in own for name in step.inputs)
        makes = sorted(marked(name, step) for step in own for name in step.creates)
        yield f"| `{folder}` | {', '.join(run_by)} | {', '.join(makes)} | {', '.join(feeds)} |"


def marked(name, step):
    mark = "()" if f"macro {name}(" in statement(step.name) else "†" * (name in step.temporary)
    return name.removeprefix("_fit.") + mark


PRIVATE = {name for name, step in MAKERS.items() if not step.name.startswith("public/")}


def test_the_manual_shows_the_stages_as_the_files_have_them():
    table = "\n".join(stage_rows())
    assert table in (ROOT / "docs/architecture.md").read_text(), f"The table should be:\n{table}"
