"""Progress bars and stage timings for long work."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

Item = TypeVar("Item")


class Stages:
    """Times named stages, and shows them on standard error when that is a terminal."""

    def __init__(self) -> None:
        console = Console(stderr=True)
        self.seconds: dict[str, float] = {}
        self._bars = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TimeElapsedColumn(),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )

    @contextmanager
    def stage(self, name: str, steps: int | None = None) -> Iterator[None]:
        task = self._bars.add_task(name, total=steps)
        started = time.perf_counter()
        try:
            with nullcontext() if self._bars.disable else self._bars:
                yield
        finally:
            self._bars.remove_task(task)
            self.seconds[name] = round(self.seconds.get(name, 0) + time.perf_counter() - started, 3)

    def each(self, name: str, items: Iterable[Item], steps: int) -> Iterator[Item]:
        """One stage whose bar advances with each item."""
        with self.stage(name, steps):
            for item in items:
                yield item
                self._bars.advance(self._bars.task_ids[-1])
