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
    """Times named stages, one at a time, and shows them on standard error when that is a terminal."""

    def __init__(self, *, is_shown: bool = True) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        console = Console(stderr=True)
        self.seconds: dict[str, float] = {}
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
        with nullcontext() if self._bars.disable else self._bars:
            started, task = time.perf_counter(), self._bars.add_task(name, total=steps)
            try:
                yield
            finally:
                self.seconds[name] = round(self.seconds.get(name, 0) + time.perf_counter() - started, 3)
                self._bars.remove_task(task)

    def each(self, name: str, items: Iterable[Item], steps: int) -> Iterator[Item]:
        """One stage whose bar advances with each item."""
        with self.stage(name, steps):
            for item in items:
                yield item
                self._bars.advance(self._bars.task_ids[-1])
