"""Showing how far grading has got and whom it is waiting for, on a terminal or in a log."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tarea.reports.summary import printable

if TYPE_CHECKING:
    from rich.console import RenderableType

# In seconds: what is slow on a terminal and in a log, and how often a log may say so.
_SLOW, _SLOW_IN_A_LOG, _LOG_PAUSE = 5, 10, 30
_MOST_NAMED, _LONGEST_NAME = 3, 50


class Progress:
    """A count of the graded submissions. Its subclasses show it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.done = self.total = 0
        self._clock = clock
        self._under_way: dict[str, float] = {}

    @contextmanager
    def showing(self, total: int) -> Iterator[None]:
        self.done, self.total = 0, total
        yield

    def begin(self, student: str) -> None:
        self._under_way[student] = self._clock()

    def end(self, student: str) -> None:
        self._under_way.pop(student, None)
        self.done += 1

    def tell(self, lines: Iterable[str]) -> None:
        """Show these lines between two rounds of grading."""
        _log("\n".join(lines))

    def slow(self, seconds: float) -> list[str]:
        """The slow submissions under way, the oldest first. Any thread may call this."""
        now = self._clock()
        slow = [item for item in self._under_way.copy().items() if now - item[1] >= seconds]
        return [f"{now - since:.0f} s on {_short(name)}" for name, since in slow[:_MOST_NAMED]]


class TerminalProgress(Progress):
    @contextmanager
    def showing(self, total: int) -> Iterator[None]:
        from rich import progress
        from rich.console import Console
        from rich.live import Live

        self.done, self.total, console = 0, total, Console(stderr=True)
        columns = progress.BarColumn(), progress.MofNCompleteColumn()
        self._bar = progress.Progress(
            "Grading", *columns, progress.TimeRemainingColumn(), console=console
        )
        self._task = self._bar.add_task("", total=total)
        with Live(self, console=console, transient=True, refresh_per_second=3):
            yield

    def __rich__(self) -> "RenderableType":
        from rich.console import Group
        from rich.text import Text

        self._bar.update(self._task, completed=self.done)
        lines = (Text(f"  {line}", no_wrap=True, overflow="ellipsis") for line in self.slow(_SLOW))
        return Group(self._bar.get_renderable(), *lines)


class Log(Progress):
    """Progress as a line at every tenth of the class, and now and then one for what is slow."""

    _quiet_until = 0.0

    @contextmanager
    def showing(self, total: int) -> Iterator[None]:
        self.done, self.total, ended = 0, total, threading.Event()
        _log(f"Grading {total}...")

        def watch() -> None:
            while not ended.wait(1):
                self.tell_slow()

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            ended.set()

    def end(self, student: str) -> None:
        super().end(student)
        done, total = self.done, self.total
        if total >= 20 and done * 10 // total > (done - 1) * 10 // total:
            _log(f"{done}/{total}")

    def tell_slow(self) -> None:
        if self._clock() >= self._quiet_until and (slow := self.slow(_SLOW_IN_A_LOG)):
            self._quiet_until = self._clock() + _LOG_PAUSE
            _log(f"{self.done}/{self.total}, and so far {'; '.join(slow)}")


def _short(name: str) -> str:
    return printable(name[:_LONGEST_NAME]) + "…" * (len(name) > _LONGEST_NAME)


def _log(line: str) -> None:
    # One call writes the whole line, because two threads write here.
    sys.stderr.write(f"{line}\n")


def visible_progress() -> Progress:
    return TerminalProgress() if sys.stderr.isatty() else Log()
