"""Builds a model's tables, views and macros in the order that their files' headers imply.

A file says what it needs in two comment lines. `Reads` names what other files create, and the loaded tables. `Inputs`
names what Python supplies: $values, and DataFrames. The formulas and helpers are always there, and go unsaid.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from string import Template
from typing import Any

from mati_db.request import sql_fragments
from mati_db.store import statements
from mati_db.store.statements import Connection, bundled, quoted_text, statement

FOLDERS = ("helpers", "formulas", "fit", "serve", "public")
_CREATES = re.compile(
    r"^create (?:or replace )?(temp )?(?:table|view|macro) (?:if not exists )?\"?([\w.]+)", re.MULTILINE
)


@dataclass(frozen=True)
class Step:
    """One file of sql/."""

    name: str
    creates: tuple[str, ...]
    temporary: tuple[str, ...]
    reads: tuple[str, ...]
    inputs: tuple[str, ...]

    def sql(self, model_id: str = "") -> str:
        """A macro cannot take bound values, so these few are written into its text."""
        fragments = sql_fragments() | {"this_model": quoted_text(model_id)}
        return Template(statement(self.name)).safe_substitute(fragments)


def read_step(name: str) -> Step:
    text = statement(name)

    def header(label: str) -> tuple[str, ...]:
        return tuple(re.findall(r"[\w.]+", " ".join(re.findall(rf"^-- {label}: (.*)", text, re.MULTILINE))))

    created = _CREATES.findall(text)
    temporary = tuple(relation for is_temporary, relation in created if is_temporary)
    return Step(name, tuple(relation for _, relation in created), temporary, header("Reads"), header("Inputs"))


@cache
def steps() -> dict[str, Step]:
    """By name, each after those that it reads."""
    root = bundled("sql")
    files = (file for folder in FOLDERS for file in sorted((root / folder).rglob("*.sql")))
    found = [step for file in files if (step := read_step(file.relative_to(root).as_posix()[:-4])).creates]
    makers = {relation: step for step in found for relation in step.creates}
    graph = {step: [makers[relation] for relation in step.reads if relation in makers] for step in found}
    return {step.name: step for step in TopologicalSorter(graph).static_order()}


def steps_under(*paths: str) -> list[Step]:
    """Those of these files and folders."""
    chosen = [step for step in steps().values() if f"{step.name}/".startswith(tuple(f"{path}/" for path in paths))]
    if not chosen:
        raise LookupError(f"No file of sql/ is under {paths}.")
    return chosen


class Pipeline:
    """What has been built on one connection, and the inputs supplied so far."""

    def __init__(self, con: Connection, skipped: Iterable[str] = (), **inputs: Any) -> None:
        self.con, self._inputs, self._made = con, inputs, set(skipped)

    def make(self, *paths: str, **inputs: Any) -> None:
        """Run these files and folders, and whatever they read, but for what has been run."""
        self._inputs |= inputs
        needed = set(steps_under(*paths))
        for step in reversed(steps().values()):
            if step.name not in self._made and any(set(step.creates) & set(reader.reads) for reader in needed):
                needed.add(step)
        self._run(step for step in steps().values() if step in needed and step.name not in self._made)

    def remake(self, *paths: str, **inputs: Any) -> None:
        """Run just these again, on a model that has all else that they read."""
        self._inputs |= inputs
        self._run(steps_under(*paths))

    def drop_temporary_tables(self) -> None:
        for name in self._made:
            for table in steps()[name].temporary:
                self.con.execute(f"drop table if exists {table}")

    def _run(self, chosen: Iterable[Step]) -> None:
        for step in chosen:
            values = {name: self._inputs[name] for name in step.inputs}
            statements.execute(self.con, step.sql(self._inputs.get("model_id", "")), **values)
            self._made.add(step.name)
