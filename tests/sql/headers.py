"""What each file of sql/ reads, found from its statements and not from its header."""

import re

from mati_db.store.pipeline import read_step, steps
from mati_db.store.statements import bundled, statement

LOADED = {"checkins", "pois", "friendships", "base_scores"}
PLACEHOLDERS = {"parameters", "arguments", "typed_arguments", "json_shape", "this_model", "default_model"}
ALL = [read_step(file.relative_to(bundled("sql")).as_posix()[:-4]) for file in sorted(bundled("sql").rglob("*.sql"))]
HEADED = [step for step in ALL if not step.name.startswith("ingest/")]
MAKERS = {relation: step for step in steps().values() for relation in step.creates}


def code(step):
    return re.sub(r"--.*|^comment on (?s:.*?)';$", "", statement(step.name), flags=re.MULTILINE)


def mentioned(step):
    """Every relation or macro that its statements name, but for its own and its CTEs."""
    text = code(step)
    qualified = re.findall(r"\b_(?:fit|data)\.\w+", text)
    bare = re.findall(r"\b(?:from|join)\s+(?:main\.)?([a-z]\w*)\b(?![.(])", re.sub("'[^']*'", "", text))
    own = {*step.creates, *re.findall(r"(\w+)(?: \([\w, ]+\))? as (?:materialized )?\(", text), "as", "null"}
    return (set(qualified) | set(bare)) - own


def needs(step):
    """Its Reads and its Inputs, as its header should give them."""
    always_there = ("helpers/", "formulas/")
    made = LOADED | MAKERS.keys()
    if step.name.startswith("validation/"):
        made |= {name for other in HEADED for name in other.creates} | {
            "source_checkins",
            "source_pois",
            "source_friendships",
            "source_opening_hours",
            "all_checkins",
        }
    names = mentioned(step)
    if step.name.startswith(("admin/", "report/")):
        # These also work on stored and scratch tables. Their headers name what they need of a model.
        return sorted(name for name in names & MAKERS.keys() if not MAKERS[name].name.startswith(always_there)), []
    if not step.name.startswith(always_there):
        names = {name for name in names if name not in MAKERS or not MAKERS[name].name.startswith(always_there)}
    reads = {name for name in names if name in made or name.startswith("_")}
    values = set(re.findall(r"\$([a-z]\w+)", code(step))) - PLACEHOLDERS
    return sorted(reads), sorted(f"${name}" for name in values) + sorted(names - reads)
