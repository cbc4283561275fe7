"""Grade on several cores: forks of one judge, or threads where forking is not safe."""

import gc
import multiprocessing
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from tarea.grading.judge import Judge
from tarea.grading.protocol import Trial, fault
from tarea.records import Result, Upload

Key = TypeVar("Key")


def grade_each(
    judge: Judge, submissions: Iterable[tuple[Key, Upload | Trial]], jobs: int
) -> Iterator[tuple[Key, Result]]:
    """Yield results as they come. Only `jobs` submissions are held at a time."""
    waiting = iter(submissions)
    busy: dict[Any, tuple[_Worker, Key]] = {}

    def hand_next(worker: _Worker | None) -> None:
        following = next(waiting, None)
        if following is not None:
            worker = worker or _Worker(judge)
            busy[worker.connection] = (worker, following[0])
            # A dead worker shows when its result is read.
            with suppress(OSError):
                worker.connection.send(following[1])
        elif worker:
            worker.stop()

    try:
        for _ in range(jobs):
            hand_next(None)
        while busy:
            worker, key = busy.pop(wait(list(busy))[0])
            try:
                result = worker.connection.recv()
            except (EOFError, OSError):
                worker.stop()
                yield key, fault("the judge's process was lost")
                hand_next(None)
            else:
                hand_next(worker)
                yield key, result
    finally:
        for worker, _ in busy.values():
            worker.stop()


class _Worker:
    def __init__(self, judge: Judge) -> None:
        self.connection, theirs = multiprocessing.Pipe()
        self._process = None
        if sys.platform == "linux" and judge.host.confinement != "none":
            # The collector would write to every inherited object, and so copy its page.
            gc.freeze()
            context = multiprocessing.get_context("fork")
            self._process = context.Process(target=_work_forked, args=(judge, theirs), daemon=True)
            self._process.start()
            theirs.close()
        else:
            threading.Thread(target=_work, args=(judge, theirs), daemon=True).start()

    def stop(self) -> None:
        self.connection.close()
        if self._process:
            self._process.kill()
            self._process.join()


def _work_forked(judge: Judge, connection: Connection) -> None:
    from tarea.sandbox.guards.confine import die_with_parent

    die_with_parent()
    # Ctrl-C is the main process's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _work(judge, connection)


def _work(judge: Judge, connection: Connection) -> None:
    with connection, suppress(EOFError, OSError):
        while True:
            connection.send(judge.grade(connection.recv()))
            # pyplot would keep each figure that the solution draws. Threads may be using theirs.
            if multiprocessing.parent_process() and "matplotlib.pyplot" in sys.modules:
                sys.modules["matplotlib.pyplot"].close("all")
