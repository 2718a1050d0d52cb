"""Progress bars and stage timings for long work."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TypeVar

Item = TypeVar("Item")


def announce(text: str) -> None:
    """For long work that the caller did not ask for, so it shows in logs as well as on a terminal."""
    print(text, file=sys.stderr)


class Stages:
    """Times named stages, and shows them on standard error when that is a terminal.

    A stage inside another is named after both, and its time is not counted twice.
    """

    def __init__(self, *, is_shown: bool = True) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        console = Console(stderr=True)
        self.seconds: dict[str, float] = {}
        self._open: list[str] = []
        self._since = time.perf_counter()
        self._bars = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TimeElapsedColumn(),
            console=console,
            transient=True,
            disable=not (is_shown and console.is_terminal),
        )

    @contextmanager
    def stage(self, name: str, steps: int | None = None) -> Iterator[None]:
        with nullcontext() if self._open or self._bars.disable else self._bars:
            self._charge()
            self._open.append(name)
            task = self._bars.add_task(" ".join(self._open), total=steps)
            try:
                yield
            finally:
                self._charge()
                self._open.pop()
                self._bars.remove_task(task)

    def each(self, name: str, items: Iterable[Item], steps: int) -> Iterator[Item]:
        """One stage whose bar advances with each item."""
        with self.stage(name, steps):
            for item in items:
                yield item
                self._bars.advance(self._bars.task_ids[-1])

    def _charge(self) -> None:
        started, self._since = self._since, time.perf_counter()
        if name := " ".join(self._open):
            self.seconds[name] = round(self.seconds.get(name, 0) + self._since - started, 3)
