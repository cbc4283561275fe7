"""Showing how far grading has got, on a terminal or in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def show_progress() -> Iterator[Callable[[int, int], None]]:
    """A `progress` for `grade_class`: a bar on a terminal, else a line at every tenth."""
    if not sys.stderr.isatty():
        yield _log
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    # No refreshing thread and no redirected streams: grading forks this process.
    bar = Progress(
        *("Grading", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    with bar:
        task = bar.add_task("", visible=False)
        yield lambda done, total: bar.update(
            task, completed=done, total=total, visible=True, refresh=True
        )


def _log(done: int, total: int) -> None:
    if done == 0:
        print(f"Grading {total}...", file=sys.stderr)
    elif total >= 20 and done * 10 // total > (done - 1) * 10 // total:
        print(f"{done}/{total}", file=sys.stderr)
